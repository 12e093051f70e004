"""What the rest of a program does with its variables: it adds to them, lists them, or trains on them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from string import digits

from hopfield_gui.formats.collection.roles import Role, hints_of, words_of
from hopfield_gui.formats.nested.brackets import Group, Token
from hopfield_gui.formats.nested.variables import Variable

# MATLAB's. The function `net.newhop` of Python's neurolab takes rows.
_IN_COLUMNS = re.compile(r"(?<![\w.])newhop\( *(\w+)('?) *\)")
_ADDED = re.compile(r"\b(\w++)\.(?:add|append|push|push_back)\((?:self\.|this\.)?(\w+)\)", re.I)
_CALL = re.compile(r"(\bdef |\bfunction [^\n(]{0,80}?)?\b(\w++)\(([\w\s,'\"]{1,200}+)\)")
_LEARNS = re.compile("train|learn", re.I)
_LEARNING_CALL = re.compile(r"(?:train|learn)\w{0,20}\(", re.I)
_RECALLS = re.compile("recall|predict|retriev|recogni|restor|recover", re.I)
_WEIGHTS = re.compile(r"\b(?:w|weights?|weight_?matrix|wagi|pesos)[0-9]?\b", re.I)
_BUILDS = re.compile(rf"{_WEIGHTS.pattern}(?:[\[(][^=\n]{{0,40}}| *\+?)=(?!=)", re.I)
_STATEMENT = re.compile(r"(?:[^\n;#%\[]|\[[^\n\]]{0,200}+\]?)++")
_RESHAPED = re.compile(
    r"^[ \t]*+(\w++) *=(?:[ a-z_.]{0,40}\()?? *(\w++)(?:[ '),;(:\d-]|\.\w+)*+$", re.M | re.I
)
_NAME = re.compile(r"\w+")
_LINES_ABOVE, _LONGEST_LEAD = 2, 120  # A sentence, and perhaps an empty line below it.
_MOST_ANNOUNCED = 20


def as_used(variables: list[Variable], root: Group, text: str) -> list[Variable]:
    collections = {one.collection for one in variables} - {""}
    upright = {one.values.shape for one in variables if not one.transposed}
    in_columns = dict(_IN_COLUMNS.findall(text))
    learned, shown = _by_weights(variables, text)
    listed = max((_listed(variables, root, text), learned), key=len)
    unlisted = _unlisted(variables, listed)
    given_to = _given_to(variables, text, listed | learned, shown)
    announced = _announced_as_cues(variables, text)

    def used(one: Variable) -> Variable:
        if one.name in in_columns and one.values.ndim == 2:
            turned = one.transposed != bool(in_columns[one.name])
            rows = one.values if turned else one.values.T
            return Variable(rows, one.line, collection=f"newhop({one.name})", fault=one.fault, in_rows=True)
        # A program that transposes all its glyphs only orders their pixels, and they are typed upright.
        if one.transposed and one.values.ndim == 2 and one.values.shape[::-1] in upright:
            one = replace(one, values=one.values.T, transposed=False)
        if one.name in collections and not one.collection:  # As in `x = ...`, and then `x(:, :, 2) = ...`.
            return replace(one, name="", collection=one.name)
        if one.name in given_to and not one.collection:
            return replace(one, collection=given_to[one.name])
        if word := announced.get((one.name, one.line)):
            return replace(one, collection=word)
        return replace(one, unlisted=one.name in unlisted)

    return list(map(used, variables))


def _by_weights(variables: list[Variable], text: str) -> tuple[set[str], set[str]]:
    """The variables from which the weights are made, and those to which they are applied."""
    names = {one.name for one in variables if one.name and not one.collection}
    learned, shown = set[str](), set[str]()
    for statement in _STATEMENT.findall(text):
        if _LEARNING_CALL.search(statement):
            learned |= names.intersection(_NAME.findall(statement))
        elif (weights := _WEIGHTS.search(statement)) and weights[0] not in names:
            (learned if _BUILDS.search(statement) else shown).update(
                names.intersection(_NAME.findall(statement))
            )
    return learned, shown


def _given_to(variables: list[Variable], text: str, stored: set[str], shown: set[str]) -> dict[str, str]:
    """For variables whose names say nothing, the function that shows what they are for.

    These are the one matrix that is learned, any that is used for nothing but a recall, and, where others
    are known to be `stored`, any that is recalled from or `shown` to the weights.
    """
    plain = {one.name: one for one in variables if one.name and not one.collection}
    hints = hints_of(list(plain), variables=True)
    unclear = {name for name, hint in zip(plain, hints, strict=True) if not hint.role}
    calls = [(callee, _NAME.findall(given)) for defined, callee, given in _CALL.findall(text) if not defined]
    uses = Counter(_NAME.findall(text))
    recalls = [(callee, plain.keys() & names) for callee, names in calls if _RECALLS.search(callee)]
    times = Counter(name for _, names in recalls for name in names)
    # A recall may be given the memories too. They are in every call, and a cue is not.
    recalled = {
        name: callee
        for callee, names in recalls
        for name in names
        if all(times[name] < times[other] for other in names - {name})
    }
    uses.subtract(
        name for callee, names in calls if _RECALLS.search(callee) or callee == "print" for name in names
    )
    cues = {name for name in recalled if uses[name] == 1}
    if stored and not any(
        hint.role == Role.CUE and name in stored for name, hint in zip(plain, hints, strict=True)
    ):
        cues |= (shown | recalled.keys()) - stored
    found = {name: recalled.get(name, "recall") for name in unclear & cues}
    learned = {names[0]: callee for callee, names in calls if names and _LEARNS.search(callee)}
    if len(learned) == 1 and learned.keys() < unclear and plain[next(iter(learned))].values.ndim == 2:
        return found | learned
    return found if len(found) < len(plain) else {}


def _announced_as_cues(variables: list[Variable], text: str) -> dict[tuple[str, int], str]:
    """By name and line, those apart from a series such as x1, x2 that follow words such as "Test with"."""
    plain = [one for one in variables if not (one.collection or one.loose) and one.values.dtype.kind == "f"]
    stems = Counter(one.name.rstrip(digits) for one in plain if one.name[-1:].isdigit())
    if max(stems.values(), default=0) < 2:
        return {}
    series = stems.most_common(1)[0][0]
    apart = [one for one in plain if one.name == series or one.name.rstrip(digits) != series]
    lines, found = text.split("\n"), {}
    for one in apart[:_MOST_ANNOUNCED]:
        if one.line > len(lines) or hints_of([one.name, ""])[0].role:
            continue
        lead = re.search(rf"\b{re.escape(one.name)} *[=:]" if one.name else r"[\[({]", lines[one.line - 1])
        above = lines[max(one.line - 1 - _LINES_ABOVE, 0) : one.line - 1]
        before = "\n".join([*above, lines[one.line - 1][: lead.start() if lead else 0]])
        words = words_of(re.split(r"[\])}]", before)[-1][-_LONGEST_LEAD:])
        if cues := [hint.word for hint in hints_of([*words, ""]) if hint.role == Role.CUE]:
            found[one.name, one.line] = cues[0]
    return found


def _listed(variables: list[Variable], root: Group, text: str) -> set[str]:
    """The longest list of variables, such as `[p1, p2, p3]`. After `v = p(:)`, `v` stands for `p`."""
    known = {one.name for one in variables if one.name and not one.collection}
    added = defaultdict(set)
    for target, name in _ADDED.findall(text):
        added[target].add(name)
    sources = {
        match[1]: match[2]
        for match in _RESHAPED.finditer(text)
        if match[1] not in known and not _RECALLS.search(match[0])
    }
    lists = (
        {sources.get(name, name) for name in names} & known
        for names in (*_lists_of_names(root), *added.values())
    )
    return max(lists, key=len, default=set())


def _unlisted(variables: list[Variable], listed: set[str]) -> set[str]:
    """The few variables that are missing from a list of most others, as a cue is."""
    sizes = {one.name: one.values.size for one in variables if one.name and not one.collection}
    if len(own_sizes := {sizes[name] for name in listed}) != 1:
        return set()
    rest = {name for name, size in sizes.items() if size in own_sizes} - listed
    return rest if len(rest) < len(listed) else set()


def _lists_of_names(group: Group) -> Iterator[set[str]]:
    """A list inside such a list is a part of it, and need not be walked again."""
    if group.text in ("[", "{") and not any(token.kind in ("assign", "numbers") for token in _tokens(group)):
        yield {token.text for token in _tokens(group) if token.kind == "word"}
        return
    for item in group.items:
        if isinstance(item, Group):
            yield from _lists_of_names(item)


def _tokens(group: Group) -> Iterator[Token]:
    for item in group.items:
        yield from _tokens(item) if isinstance(item, Group) else [item]
