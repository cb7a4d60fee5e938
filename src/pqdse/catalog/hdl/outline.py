"""What a file declares and what it may need, told from its text.

It errs towards needing too much: a module under a false `ifdef counts, since another tool may see it.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from pqdse.base.sources import SourceFile
from pqdse.catalog.hdl.source_list import is_vhdl
from pqdse.model.verilog_text import without_comments

# Generators write names such as `adder$1` and `\top.adder `. The backslash is no part of the name.
_NAME = r"(?<=\\)\S+(?=\s)|(?<![\w$\\])[A-Za-z_][\w$]*(?![\w$])"
_UNIT = re.compile(
    rf"\b(module|interface|package|program|primitive)\s+(?:(?:automatic|static)\s+)?\\?({_NAME})"
    r"(.*?)\bend\1\b",
    re.DOTALL,
)
# Before `::`, before parameters, or as the type of an instance or a port.
_REFERENCE = re.compile(
    rf"({_NAME})(?=\s*::|\s*#|\s*\.\s*\w+\s+\w|\s+(?:\\\S+|`?[A-Za-z_][\w$]*)\s*[(\[,)`])"
)
_MACRO_BODY = re.compile(r"`define\s+\w+[ \t]+(\w+)[ \t]*$", re.MULTILINE)
_INCLUDE = re.compile(r'`include\s*"([^"\n]+)"')
_STRING = re.compile(r'"(?:\\.|[^"\\\n])*"')
_HEADER = re.compile(r"(?:\s*import\b[^;]*;)*([^;]*)")

_VHDL_NOISE = re.compile(r"""'.'|"[^"\n]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)
_VHDL_UNIT = re.compile(
    r"\b(?:(entity|package|context)\s+(\w+)|(architecture\s+\w+\s+of|package\s+body)\s+(\w+))\s+is\b"
)
_VHDL_REFERENCE = re.compile(r":\s*(?:component\s+)?(\w+)\s+(?:generic|port)\s+map\b")
_VHDL_SELECTED = re.compile(r"\b(\w+)\s*\.\s*(\w+)")
_VHDL_LIBRARIES = re.compile(r"\blibrary\s+([\w\s,]+);")


@dataclass(frozen=True)
class Declared:
    name: str
    needs: frozenset[str]
    size: int
    is_package: bool = False
    can_be_top: bool = False
    """A testbench cannot: it has no ports."""
    is_body: bool = False
    """A VHDL architecture or package body, which may lie in another file than its declaration."""


@dataclass(frozen=True)
class Outline:
    units: tuple[Declared, ...]
    needs: frozenset[str]
    includes: tuple[str, ...] = ()
    used_macros: frozenset[str] = frozenset()
    libraries: dict[str, str] = field(default_factory=dict)
    """In VHDL, the library from which it takes each unit, unless that is `work`."""


def outline(file: SourceFile) -> Outline:
    if is_vhdl(file):
        return _vhdl_outline(file.text)
    return _verilog_outline(file.text) if file.is_verilog else Outline((), frozenset())


def _has_ports(body: str) -> bool:
    header = _HEADER.findall(body)[0].strip()
    if header.startswith("#"):
        depths = accumulate((letter == "(") - (letter == ")") for letter in header)
        closes = (at for at, depth in enumerate(depths) if header[at] == ")" and depth == 0)
        header = header[next(closes, 0) + 1 :]
    return bool(re.search(r"\(\s*[^\s)]", header))


@lru_cache(maxsize=8192)
def _verilog_outline(text: str) -> Outline:
    text = without_comments(text)
    bare = _STRING.sub('""', text)
    units = tuple(
        Declared(
            name,
            frozenset(_REFERENCE.findall(body)) - {name},
            len(body),
            is_package=kind == "package",
            can_be_top=kind == "module" and _has_ports(body),
        )
        for kind, name, body in _UNIT.findall(bare)
    )
    outside = _REFERENCE.findall(_UNIT.sub(" ", bare))
    needs = frozenset([*outside, *_MACRO_BODY.findall(bare)]).union(*(unit.needs for unit in units))
    includes = tuple(name.replace("\\\\", "/").replace("\\", "/") for name in _INCLUDE.findall(text))
    return Outline(units, needs, includes, frozenset(re.findall(r"`(\w+)", bare)))


@lru_cache(maxsize=8192)
def _vhdl_outline(text: str) -> Outline:
    """In lower case, as VHDL heeds none."""
    bare = _VHDL_NOISE.sub(" ", text).lower()
    named = {name for clause in _VHDL_LIBRARIES.findall(bare) for name in re.findall(r"\w+", clause)}
    own = named - {"ieee", "std", "work"}

    def needs(part: str) -> frozenset[str]:
        selected = (unit for library, unit in _VHDL_SELECTED.findall(part) if library in {"work", *own})
        return frozenset([*_VHDL_REFERENCE.findall(part), *selected])

    starts = list(_VHDL_UNIT.finditer(bare))
    units = []
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), len(bare)], strict=False):
        body, name = bare[start.end() : end], start[2] or start[4]
        has_ports = start[1] == "entity" and bool(re.search(r"\bport\s*\(", body))
        is_package = start[1] in ("package", "context")
        units.append(Declared(name, needs(body) - {name}, len(body), is_package, has_ports, bool(start[3])))
    libraries = {unit: library for library, unit in _VHDL_SELECTED.findall(bare) if library in own}
    return Outline(tuple(units), needs(bare), libraries=libraries)
