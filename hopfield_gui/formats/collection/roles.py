"""What a set of patterns is for, and what its name says about that."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import NamedTuple

from hopfield_gui.formats.options import ReadOptions


class Role(StrEnum):
    """Each value is the option that gives a set this role."""

    STORE = "store"
    CUE = "as_cues"
    PARTNER = "as_partners"
    LEAVE_OUT = "leave_out"


class Hint(NamedTuple):
    role: Role | None = None
    word: str = ""


# Whole words, strongest first: "test_result" is a result, and "noisy_pattern" a cue. They are in
# the languages of the window, and in those in which most course files are named.
_WORDS = {
    Role.LEAVE_OUT: r"outputs?|results?|recovered|retrieved|restored|reconstruct\w+|recalled|denoised|weights"
    r"|empty|screenshots?|wynik\w*|wagi|результат\w*|веса|resultados?|salidas?",
    Role.CUE: r"[xy]?test(s|ing|e|es|ow\w+|data|set|im\w+|pat\w+)?|\w*nois[ey]\w*|\w*corrupt\w*|corrot\w+"
    r"|corromp\w+|distor[ts]\w+|damaged?|broken|cues?|probes?|query|queries|partial|occluded|masked"
    r"|perturb\w+|degraded|incomplete|deformed|disturbed|flip\w*|dirty|modified|altered|scrambled"
    r"|blurr\w+|mutated|messy|predict|polluted|retrieve|recall|bad|defect\w*|spoiled|missing|mistakes?"
    r"|sprawd[zź]\w*|\w*testuj\w*|odtw[oó]rz(yć)?|протестир\w+|восстанови\w*"
    r"|rozpozna\w+|провер\w+|распозна\w+|\w*(测试|測試|噪)\w*|brus(ig\w*)?|recogni[sz]e|restore|recover"
    r"|\w*szum\w*|uszkodz\w+|zniekszta\w+|zaburz\w+|zak[lł][oó]c\w+|bod[zź]\w*[ec]"
    r"|\w*шум\w*|тест\w*|искаж\w+|испорч\w+|повреж\w+|ru[ií]dos?\w*|pruebas?|\w*rausch\w*|bruit\w*|rumor\w+",
    Role.STORE: r"x?train\w*|clean|clear|originals?|stored?|memor\w+|learn\w*|patterns?|references?"
    r"|newhop|prototypes?|etalon\w*|wzor\w*|ucz[aą]c\w+|trening\w*|эталон\w*|обуч\w+|образ\w*|entrena\w+|treino|patrones"
    r"|\w*(训练|訓練)\w*",
}
_PATTERNS = {role: re.compile(words) for role, words in _WORDS.items()}
# Programs call a cue their input, but so do folders that hold all the data.
_INPUT = re.compile(r"inputs?|unknown|initial|init|start|half|вход\w*|entradas?|wej[sś]ci\w+")
_WORD = re.compile(r"[^\W\d_]+")
_CAPITAL = re.compile(r"(?<=[a-zа-я])(?=[A-ZА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{3})")
_LAYERS = ({"a", "b"}, {"x", "y"}, {"s", "t"}, {"input", "output"}, {"input", "target"}, {"key", "value"})


def words_of(name: str) -> list[str]:
    return _WORD.findall(_CAPITAL.sub(" ", unicodedata.normalize("NFC", name)).casefold())


def hints_of(names: Sequence[str], *, variables: bool = False) -> list[Hint]:
    """What each name says beside the others. A word that they all have says nothing."""
    words = {name: words_of(name) for name in names}
    shared = set.intersection(*map(set, words.values())) if words else set()
    of_word = {word: _role_of(word) for word in set().union(*words.values()) - shared}
    hints = {name: _hint(own, of_word) for name, own in words.items()}
    inputs = {
        name: word
        for name, own in words.items()
        for word in own
        if word in of_word and _INPUT.fullmatch(word)
    }
    # An input is a cue only where something else is there to be stored.
    others = {hint.role for name, hint in hints.items() if name not in inputs}
    if Role.STORE in others or (variables and None in others):
        weak = (None, Role.STORE) if variables else (None,)
        hints |= {name: Hint(Role.CUE, word) for name, word in inputs.items() if hints[name].role in weak}
    return [hints[name] for name in names]


def _hint(words: Sequence[str], of_word: Mapping[str, Role | None]) -> Hint:
    if {"train", "test"} <= {*words} or ("and" in words and Role.STORE in map(of_word.get, words)):
        return Hint()  # It holds both.
    return next((Hint(role, word) for role in _WORDS for word in words if of_word.get(word) is role), Hint())


def _role_of(word: str) -> Role | None:
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(word)), None)


def are_layers(first: str, second: str) -> bool:
    """Whether two sets are named as textbooks name the sides of a bidirectional memory's pairs."""
    one, other = ({word.removesuffix("s") or word for word in words_of(name)} for name in (first, second))
    return one ^ other in _LAYERS or bool({"pair", "bam", "partner"} & (one | other))


def asked_role(options: ReadOptions, *names: str, wildcards: bool = True) -> Role | None:
    """The role that the user gave to what has these names. An exact name wins over a wildcard."""
    asked = [(role, given) for role in reversed(Role) if (given := getattr(options, role.value))]
    for loosely in (False, wildcards):
        for role, given in asked:
            if any(is_named(name, given, loosely) for name in names):
                return role
    return None


def is_named(name: str, given: Collection[str], wildcards: bool = True) -> bool:
    """The set "a1, a2" is named by both its parts, since commas part the names in an option."""
    if name in given or all(part.strip() in given for part in name.split(",")):
        return True
    return wildcards and any(each == "all" or fnmatchcase(name, each) for each in given)
