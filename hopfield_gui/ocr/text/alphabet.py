"""The characters of the built-in typefaces: their scripts, their kinds and how usual each is."""

from enum import Enum, IntFlag
from functools import cache
from string import ascii_lowercase, ascii_uppercase, digits

_POLISH = "ąćęłńóśźż"
_WESTERN = "äöüßéèàçñ"
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_USUAL_MARKS = ".,-"
_MARKS = ":;!?'\"()"
_RARE_MARKS = "/%&*+=<>[]_#@$€№§«»„—"
LIGATURES = ("fi", "fl", "ff")
PLAIN_FORMS = {"–": "-", "’": "'", "‘": "'", "“": '"', "”": '"'}
"""Printers' forms, which are stored as more glyphs of the mark that a keyboard has."""
_COMMON, _UNCOMMON = "aeinostrlинтвл", "jqxvжшюцщэф"

# One glyph is stored for both letters of each pair, under its Latin name.
_LATIN_TWINS, _CYRILLIC_TWINS = "ABEMHOPCTXaeopcyx", "АВЕМНОРСТХаеорсух"
TO_CYRILLIC = str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS)
TO_STORED = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)
BASE_LETTERS = dict(zip(_POLISH + "äöüéèàçñйёщ", "acelnoszzaoueeacnиeш", strict=True))
"""Small letters that are another with an accent or a tail."""

LABELS = (
    *dict.fromkeys(
        ascii_lowercase
        + ascii_uppercase
        + digits
        + _POLISH
        + _POLISH.upper()
        + _WESTERN
        + "ÄÖÜ"
        + (_RUSSIAN + _RUSSIAN.upper()).translate(TO_STORED)
        + _USUAL_MARKS
        + _MARKS
        + _RARE_MARKS
    ),
    *LIGATURES,
)
_RARITY = {
    "usual mark": 1.0,
    "mark": 3.0,
    "rare mark": 5.5,
    "digit": 2.0,
    "ligature": 2.0,
    "accent": 2.0,
    "capital": 2.0,
}
_LETTER_RARITIES, _OTHER_LETTERS = {_COMMON: 0.0, _UNCOMMON: 1.7, "ёъ": 3.5}, 0.7


class Script(IntFlag):
    LATIN = 1
    CYRILLIC = 2
    BOTH = 3


class CharacterKind(Enum):
    SMALL = 0
    CAPITAL = 1
    DIGIT = 2
    MARK = 3


@cache
def script_of(label: str) -> Script:
    """The scripts in whose words a stored glyph may stand."""
    if not label[0].isalpha() or label in set(_LATIN_TWINS):
        return Script.BOTH
    return Script.CYRILLIC if is_cyrillic(label) else Script.LATIN


def is_cyrillic(label: str) -> bool:
    return "\u0400" <= label[:1] <= "\u04ff"


@cache
def kind_of(label: str) -> CharacterKind:
    if label[0].isalpha():
        return CharacterKind.CAPITAL if label[0].isupper() else CharacterKind.SMALL
    return CharacterKind.DIGIT if label[0].isdigit() else CharacterKind.MARK


@cache
def accent_group(label: str) -> str | None:
    """The accented letters that are met together with this one, if it is one."""
    return next((group for group in (_POLISH, _WESTERN) if label.lower() in set(group)), None)


@cache
def rarity(label: str) -> float:
    """Roughly, -log of how often such a character is met, against a common small letter."""
    if label in LIGATURES:
        return _RARITY["ligature"]
    if kind_of(label) is CharacterKind.MARK:
        return _RARITY["usual mark" if label in _USUAL_MARKS else "mark" if label in _MARKS else "rare mark"]
    if kind_of(label) is CharacterKind.DIGIT:
        return _RARITY["digit"]
    small = label.lower()
    tier = next((tier for letters, tier in _LETTER_RARITIES.items() if small in letters), _OTHER_LETTERS)
    return (_RARITY["accent"] if accent_group(label) else tier) + (
        _RARITY["capital"] - tier / 4
    ) * label.isupper()


@cache
def is_usual(label: str) -> bool:
    return label not in set(_RARE_MARKS) and not accent_group(label)
