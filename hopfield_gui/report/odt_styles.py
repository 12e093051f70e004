"""The look of the editable document. Where word processors have a style of their own, its name is used."""

_OASIS = "urn:oasis:names:tc:opendocument:xmlns"
_NAMESPACES = {
    **{name: f"{_OASIS}:{name}:1.0" for name in ("office", "style", "text", "table")},
    "draw": f"{_OASIS}:drawing:1.0",
    "fo": f"{_OASIS}:xsl-fo-compatible:1.0",
    "svg": f"{_OASIS}:svg-compatible:1.0",
    "xlink": "http://www.w3.org/1999/xlink",
    "dc": "http://purl.org/dc/elements/1.1/",
}
_COUNTRIES = {"en": "GB", "pl": "PL", "ru": "RU"}
_BOLD, _MUTED = 'fo:font-weight="bold"', 'fo:color="#586274"'
_KEPT, _CENTRED = 'fo:keep-with-next="always"', 'fo:text-align="center"'
# The size of the type, the space above and below in points, and the paragraph's and the text's properties.
_PARAGRAPHS = {
    "Title": (18, 0, 6, "", _BOLD),
    "Subtitle": (10, 0, 3, "", ""),
    "Heading_20_1": (13, 16, 6, _KEPT, _BOLD),
    "Heading_20_2": (10.5, 10, 5, _KEPT, _BOLD),
    "Text_20_body": (10, 0, 6, "", ""),
    "Lead": (10, 0, 3, _KEPT, ""),
    "Formula": (10, 2, 6, "", ""),
    "Figure": (10, 8, 4, f"{_KEPT} {_CENTRED}", ""),
    "Caption": (9, 0, 2, f"{_KEPT} {_CENTRED}", _BOLD),
    "Table": (9, 8, 4, f"{_KEPT} {_CENTRED}", _BOLD),
    "Note": (8, 0, 10, _CENTRED, _MUTED),
    "Settings": (8, 0, 2, "", _MUTED),
    "Table_20_Contents": (8, 0, 0, _CENTRED, ""),
    "Table_20_Heading": (8, 0, 0, _CENTRED, _BOLD),
    "Footer": (8, 0, 0, _CENTRED, _MUTED),
}
_FORMULA_TABS = (
    '<style:tab-stops><style:tab-stop style:position="85mm" style:type="center"/>'
    '<style:tab-stop style:position="170mm" style:type="right"/></style:tab-stops>'
)
CELL_STYLE = (
    '<style:style style:name="Cell" style:family="table-cell"><style:table-cell-properties '
    'fo:border="0.5pt solid #c5ccd6" fo:padding="1.5pt" style:vertical-align="middle"/></style:style>'
)


def document(kind: str, content: str) -> str:
    names = " ".join(f'xmlns:{name}="{address}"' for name, address in _NAMESPACES.items())
    tag = f"office:document-{kind}"
    return f'<?xml version="1.0" encoding="UTF-8"?><{tag} {names} office:version="1.2">{content}</{tag}>'


def styles(language: str) -> str:
    """The language is for the spelling checker."""
    return f"""<office:styles>
<style:default-style style:family="paragraph">
 <style:paragraph-properties fo:orphans="2" fo:widows="2"/>
 <style:text-properties fo:font-family="Arial" style:font-family-generic="swiss" fo:font-size="10pt"
  fo:language="{language}" fo:country="{_COUNTRIES.get(language, "none")}"/>
</style:default-style>
<style:style style:name="Graphics" style:family="graphic">
 <style:graphic-properties style:vertical-pos="middle" style:vertical-rel="text"/>
</style:style>
{"".join(map(_paragraph_style, _PARAGRAPHS))}
</office:styles>
<office:automatic-styles><style:page-layout style:name="A4">
 <style:page-layout-properties fo:page-width="210mm" fo:page-height="297mm" fo:margin-top="18mm"
  fo:margin-bottom="12mm" fo:margin-left="20mm" fo:margin-right="20mm"/>
 <style:footer-style><style:header-footer-properties fo:margin-top="4mm"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="A4"><style:footer>
 <text:p text:style-name="Footer"><text:page-number text:select-page="current"/></text:p>
</style:footer></style:master-page></office:master-styles>"""


def _paragraph_style(name: str) -> str:
    size, above, below, paragraph, text = _PARAGRAPHS[name]
    return (
        f'<style:style style:name="{name}" style:display-name="{name.replace("_20_", " ")}" '
        f'style:family="paragraph"><style:paragraph-properties fo:margin-top="{above}pt" '
        f'fo:margin-bottom="{below}pt" {paragraph}>{_FORMULA_TABS if name == "Formula" else ""}'
        f'</style:paragraph-properties><style:text-properties fo:font-size="{size}pt" {text}/></style:style>'
    )
