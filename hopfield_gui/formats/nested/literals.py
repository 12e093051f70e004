"""The lists, strings and numbers that a text writes out, each with the name that it is given."""

import json
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from hopfield_gui.core.errors import InputError
from hopfield_gui.formats.nested.brackets import LINE_ENDS, NUMBER, Group, Token, never_closed
from hopfield_gui.formats.nested.node import Node, unquoted
from hopfield_gui.formats.nested.number_lists import number_list, number_value

_VERB = re.compile(
    r"recall|predict|retriev|recogni|restor|recover|train|learn|store|memori|^fit$|^test", re.I
)
_ADDS = re.compile(r"append|add\w*|push|(push|emplace)_back|put|insert", re.I)
_MAKES_LIST = re.compile(r"c|\w*[oO]f|asList|Array|List|Vector|[^\W\d]\d+")  # Or is a name, as x2 is.
_REPEATS = ("repmat", "tile", "repeat", "kron")
_NEGATION = re.compile(r"(?:-|1-|-[12]\*|1-2\*)(?:[a-zA-Z][\w.]*)?")
_TRANSPOSITIONS = ([".", "'"], [".", "T"], [".", "transpose"])
_KEYWORDS = ("return", "yield", "in", "and", "or", "if", "else", "for", "while", "switch", "default", "try")
_NO_NAMES = (*_KEYWORDS, "main", "Main")
_FEWEST_ARGUMENTS = 9  # `subplot(1, 1, 1)` is a call, and no pattern.

Item = Token | Group


def json_literals(text: str) -> Node:
    """Raises `ValueError` if it is not JSON."""
    try:
        return _json_node(json.loads(text, object_pairs_hook=tuple))
    except (RecursionError, OverflowError) as error:
        raise ValueError from error


def _json_node(value: Any, key: str = "") -> Node:
    node = Node(name=key, keyed=bool(key))
    if isinstance(value, str):
        node.strings = [value]
    elif isinstance(value, tuple):  # The pairs of an object, so that a repeated key loses nothing.
        node.children = [_json_node(inner, name) for name, inner in value]
    elif not isinstance(value, list) or (value and {*map(type, value)} <= {int, float, bool, type(None)}):
        node.numbers = np.array(value, float)
        if (strays := node.numbers[(node.numbers != 0) & (abs(node.numbers) != 1)]).size:
            node.fault = InputError("A pixel is {value}; use 0 and 1, or -1 and +1.", value=f"{strays[0]:g}")
    elif str in map(type, value) and any(type(inner) in (int, float) or inner == "-1" for inner in value):
        raise ValueError  # Text among numbers, which `literals` sorts out.
    else:
        node.children = [_json_node(inner) for inner in value]
    return node


def literals(group: Group, constants: Mapping[str, int]) -> Node:
    """`constants` are names that stand for pixels, as in `X = 1`."""
    node = (number_list(group, constants) if group.text else None) or _Statements(group, constants).read()
    if not group.closed and node.form != "code":
        node.fault = never_closed(group)
    return node


class _Statements:
    """A group that is not just numbers: a list of lists, a dictionary, a call, or a stretch of code."""

    def __init__(self, group: Group, constants: Mapping[str, int]) -> None:
        self.group, self.constants = group, constants
        self.node = Node(group.line, form={"": "code", "(": "tuple"}.get(group.text, "list"))
        self.target = Node()
        """The name that the next value takes."""
        self.words: list[str] = []
        """Of the statement so far, on this line."""
        self.expression = "\n"
        """What stands between an `=` and the first value, without spaces. Elsewhere it has a line end."""
        self.index: Group | None = None
        self.given = False
        """Whether the target has had a value."""

    def read(self) -> Node:
        items: list[Item] = [Token("newline", "", 0), *self.group.items, *[Token("newline", "", 0)] * 2]
        attached, at = False, 1
        while at < len(items) - 2:
            before, item = items[at - 1], items[at]
            if isinstance(item, Group):
                self._group(item, attached, before, items[at + 1 : at + 3])
            elif item.kind == "string":
                at = self._strings(items, at)
            elif item.kind in LINE_ENDS:
                self._line_end(before, items[at + 1])
            else:
                self._token(item, before, items[at + 1])
            attached = (item.kind == "word" and item.text not in _KEYWORDS) or (
                attached and item.kind == "group"
            )
            at += 1
        return self.node

    def _token(self, token: Token, before: Item, after: Item) -> None:
        self.expression = "" if token.kind == "assign" else self.expression[:40] + token.text.replace(" ", "")
        if token.kind == "word":
            self.words.append(token.text)
            self.index = None
            alone = {before.kind, after.kind} <= {"comma", "semicolon", *LINE_ENDS}
            if alone and self.group.text == "[":
                self.node.fault = self.node.fault or _not_written_out(token.line)
        elif token.kind == "numbers":
            last = NUMBER.findall(token.text[-40:])[-1]
            self.words.append(last)
            if self.target.keyed and before.kind == "colon" and last == token.text:
                self._add(Node(token.line, numbers=np.array(number_value(last))))
            self.given = True
        elif token.kind in ("assign", "colon"):
            typed = token.kind == "assign" and self.target.keyed and self.target.line == token.line
            if typed:  # As in `H: list[int] = ...`.
                self.target = Node(token.line, self.target.name.rpartition(" ")[2])
            elif self.words and self.words[-1] not in _KEYWORDS:
                self._name(token)
            self.words, self.given = [], False
        elif token.kind in ("comma", "semicolon"):
            if token.kind == "semicolon" and self.group.text == "{" and (self.words or self.target.name):
                self.node.form = "code"
            self.target, self.words = Node(), []

    def _name(self, sign: Token) -> None:
        name, keyed = self.words[-1], sign.kind == "colon" or sign.text == "=>"
        if keyed and not self.group.text and len(self.words) <= 3 and self.words[0] != "def":
            name = " ".join(self.words)  # As in `Pattern 1: [...]`.
        self.target = Node(sign.line, name, keyed=keyed)
        if self.index and len(self.words) == 1 and not keyed:  # An element, and no declaration with a type.
            keys = [unquoted(item.text) for item in self.index.items if item.kind == "string"]
            self.target = Node(sign.line, "".join(keys), keyed=True, added_to=name)

    def _line_end(self, before: Item, after: Item) -> None:
        opens = after.kind in ("group", "string") or after.text == "return"
        if before.kind in ("assign", *LINE_ENDS) or (opens and not self.given and self.target.line):
            return
        if after.text == "{" and before.text == "(":
            self.target = self.target if self.target.line and not self.given else self._function(before.line)
            return
        heading = opens and not self.group.text and not self.given and 0 < len(self.words) <= 3
        self.target = Node(before.line, " ".join(self.words)) if heading and after.text != "{" else Node()
        self.words, self.given = [], False

    def _function(self, line: int) -> Node:
        """A function names what it returns."""
        return Node(line, self.words[-1] if self.words and self.words[-1] not in _NO_NAMES else "")

    def _strings(self, items: list[Item], at: int) -> int:
        """Join those that follow one another, and return the place of the last."""
        node, end = Node(items[at].line), at
        joiners = ("+", "\n") if self.group.text or self.target.name else ("+", "\n", ",")
        for place in range(at, len(items)):
            item = items[place]
            if item.line > items[end].line + items[end].text.count("\n") + 1:
                break
            if item.kind == "string" and items[place + 1].kind != "colon":
                node.strings.append(unquoted(item.text))
                end = place
            elif item.text not in joiners and item.kind != "continuation":
                break
        if not node.strings or items[end + 1].kind == "assign":
            self.words, self.index = [unquoted(items[at].text)], None
        else:
            self._add(node)
        return end

    def _group(self, group: Group, attached: bool, before: Item, after: list[Item]) -> None:
        node, callee = literals(group, self.constants), self.words[-1] if self.words else ""
        if attached:
            self.index = group
            call = group.text == "(" and not _MAKES_LIST.fullmatch(callee)
            if node.numbers is not None and node.numbers.size < (_FEWEST_ARGUMENTS if call else 3):
                return
            if after[0].kind == "assign" or not (node.children or node.strings or node.numbers is not None):
                return
            if group.text == "{" and not (self.target.line and not self.given) and "new" not in self.words:
                # As in `Pattern H{...}`, or a function's body.
                if before.text == "(" or (len(self.words) > 1 and self.words[-2] != "class"):
                    self.target = self._function(group.line)
            elif call and node.children:
                node.form = "call"
                if _VERB.search(callee) or (_ADDS.fullmatch(callee) and len(self.words) > 1):
                    self.target = Node(
                        group.line, added_to=callee if _VERB.search(callee) else self.words[-2]
                    )
        signs = [item.text for item in after]
        repeated = (
            signs[0] == "*" and after[1].kind == "numbers" and not re.fullmatch("2 ?- ?1|-1", after[1].text)
        )
        joined = group.text == "[" and (repeated or signs == ["+", "["] or before.text == "+")
        if callee in _REPEATS if attached else joined:
            node.fault = self.node.fault = _not_written_out(group.line)
        node.negated = bool(_NEGATION.fullmatch(self.expression)) != (signs == ["*", "-1"])
        self.expression = "\n"
        node.transposed = signs[0] == "'" or signs in _TRANSPOSITIONS or (attached and callee == "transpose")
        self._add(node)

    def _add(self, node: Node) -> None:
        node.name, node.keyed, node.added_to = self.target.name, self.target.keyed, self.target.added_to
        self.node.children.append(node)
        self.given = True


def _not_written_out(line: int) -> InputError:
    return InputError(
        "Line {line} computes a list, and nothing is run here. Write its values out.", line=line
    )
