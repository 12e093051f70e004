"""Translation of what users read. English is the source text and the default."""

import gettext

from hopfield_gui.core.assets import asset_path

_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    global _catalogue
    _catalogue = gettext.translation("messages", asset_path("translations"), [code], fallback=True)


def tr(text: str, /, **values: object) -> str:
    """Translate `text`, then fill its {named} places."""
    return _catalogue.gettext(text).format(**values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `tr`, in the plural form for `n`, which also fills {n}."""
    return _catalogue.ngettext(one, many, n).format(n=n, **values)


def translatable(text: str) -> str:
    """Mark a constant for the translators; it goes through `tr` when it is shown."""
    return text
