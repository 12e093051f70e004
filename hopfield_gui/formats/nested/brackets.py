"""The nesting of brackets in any text, as Python, MATLAB, C and their relatives write it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from hopfield_gui.core.errors import InputError
from hopfield_gui.core.progress import Progress

NUMBER = re.compile(
    r"(?:[-+−–][ ]?)?(?:0[xb][0-9a-f]+|true|false"
    r"|(?:[0-9]+(?:\.(?!\.\.)[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?[fdlu]?)(?!\w)",
    re.I,
)
# After a value, an apostrophe transposes it.
_TOKEN = r"""[^\S\n]*+(?:
      (?P<numbers>NUMBER(?:[^\S\n]*+,?[^\S\n]*+NUMBER)*+)
    | (?P<open>[\[{(]) | (?P<close>[\]})]) | (?P<comma>,) | (?P<semicolon>;) | (?P<newline>\n)
    | (?P<continuation>(?:\.\.\.[^\n\]})]*+|\\[ ]*+)\n)
    | (?P<comment>COMMENT)
    | [rbu]?(?P<string>"{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z) | `[^`]++`(?!`) | "(?:[^"\\\n]|\\.)*+"
        | (?<![\]}).'])'(?:[^'\\\n]|\\.)*+')
    | (?P<word>\w++)'*+
    | (?P<other>[=!<>]=|::|`++) | (?P<assign>:=|=>|<-(?=[ ])|=) | (?P<colon>:) | (?P<sign>\S)
    )""".replace("NUMBER", NUMBER.pattern)
_HASH, _SLASHES, _PERCENT = r"\#[^\n]*", r"//[^\n]*|/\*.*?(?:\*/|\Z)", r"%\{[ ]*\n.*?(?:%\}|\Z)|%[^\n]*"
# What starts a comment in one language is an operator in another.
_MATLAB = re.compile("^%", re.M)
_PYTHON = re.compile(r"^[ \t]*(?:import \w[\w., ]*|from \S+ import .*|(?:def|for|if|while) .*:)[ \t]*$", re.M)
_LIKE_C = re.compile(
    r"#include|\bfor ?\([^;\n]*;[^;\n]*;|\) ?\{|^[ \t]*(?:public|using|const|let|var) ", re.M
)
_SAMPLE = 100_000
LINE_ENDS = ("newline", "continuation")
_OPENERS = {"]": "[", "}": "{", ")": "("}
_DEEPEST = 50


class Token(NamedTuple):
    """`kind` is the name of a group in `_TOKEN`. One token holds all the numbers in a row on one line."""

    kind: str
    text: str
    line: int


@dataclass
class Group:
    """`text` is the opening bracket, or empty for the whole file."""

    text: str
    line: int
    items: list["Token | Group"] = field(default_factory=list)
    closed: bool = False
    kind = "group"


def parse_brackets(text: str, progress: Progress) -> Group:
    """Any text parses: a bracket that is never closed is marked so, and one that closes nothing is a sign."""
    matlab, python, like_c = (sign.search(text, 0, _SAMPLE) for sign in (_MATLAB, _PYTHON, _LIKE_C))
    comments = [_HASH, *[_SLASHES] * (not python), *[_PERCENT] * bool(matlab or not (python or like_c))]
    tokens = re.compile(_TOKEN.replace("COMMENT", "|".join(comments)), re.I | re.S | re.X)
    stack, line = [Group("", 1, closed=True)], 1
    for count, match in enumerate(tokens.finditer(text.rstrip())):
        if count % 4096 == 0:
            progress(match.start() / len(text))
        kind = str(match.lastgroup)
        token = match[kind]
        if kind == "open" and len(stack) <= _DEEPEST:
            stack[-1].items.append(group := Group(token, line))
            stack.append(group)
        elif kind == "close" and any(group.text == _OPENERS[token] for group in reversed(stack)):
            while (group := stack.pop()).text != _OPENERS[token]:
                pass
            group.closed = True
        else:
            if kind != "comment":
                stack[-1].items.append(Token(kind, token, line))
            line += token.count("\n")
    return stack[0]


def never_closed(group: Group) -> InputError:
    return InputError("The bracket that opens on line {line} is never closed.", line=group.line)
