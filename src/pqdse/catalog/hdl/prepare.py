"""From what was named as a design's source to the files that every tool gets."""

import os
import re
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pqdse.base.sources import SourceFile, safe_name, write_sources
from pqdse.catalog.hdl.pool import Pool
from pqdse.catalog.hdl.selection import Selection
from pqdse.catalog.hdl.source_list import SourceList, is_vhdl, place_of
from pqdse.catalog.hdl.vhdl import convert_vhdl
from pqdse.catalog.interface_ports import wrap_interface_ports
from pqdse.catalog.references import gather_rtl
from pqdse.model.file_list import FileList

if TYPE_CHECKING:
    from pqdse.catalog.slang import Elaboration

_STRING_COMMENT_OR_ESCAPED_NAME = re.compile(r'"(?:\\.|[^"\\\n])*"|/\*.*?\*/|//[^\n]*|\\\S+', re.DOTALL)


@dataclass(frozen=True)
class PreparedRtl:
    files: tuple[SourceFile, ...]
    top: str
    parameters: dict[str, str]


def selected(sources: SourceList, top: str) -> tuple[SourceList, Selection]:
    """Only what the top module needs, in compile order. Raises `ValueError`."""
    pool = Pool(sources)
    selection = Selection(pool, top, tuple(filter(str.isidentifier, sources.defines.values())))
    chosen = SourceList(
        ordered=selection.files(),
        include_dirs=list(dict.fromkeys(pool.include_dirs)),
        defines=sources.defines,
        top=top,
        parameters=sources.parameters if sources.top in (None, top) else {},
        notes=list(dict.fromkeys([*sources.notes, *pool.notes])),
    )
    return chosen, selection


def _named_apart(files: Sequence[SourceFile], home: Path) -> list[SourceFile]:
    """By their place in the home folder, or else by their own name, so that no key holds a machine's path."""

    def name(file: SourceFile) -> str:
        relative = Path(os.path.relpath(place_of(file), home))
        return safe_name(relative.name if ".." in relative.parts else str(relative)).removesuffix(".j2")

    return told_apart([replace(file, name=name(file)) for file in files])


def told_apart(files: Sequence[SourceFile]) -> list[SourceFile]:
    """Different files of one name, from different folders, each get a folder again."""
    counts = Counter(name for name, _ in {(file.name, file.text) for file in files})
    return [f if counts[f.name] == 1 else replace(f, name=f"{f.digest[:8]}/{f.name}") for f in files]


def arranged(
    sources: SourceList,
    top: str,
    parameters: Mapping[str, str],
    home: Path,
    generics: Mapping[str, Mapping[str, str]] = {},
) -> SourceList:
    """Picked, ordered and all in Verilog. Its parameters are those that are still to be set."""
    chosen, selection = selected(sources, top)
    files = _named_apart(chosen.ordered, home)
    parameters = chosen.parameters | dict(parameters)
    for name in generics.keys() - selection.used_from_verilog.keys():
        raise ValueError(f"rtl.generics names {name}, which is no VHDL entity that Verilog instantiates.")
    entities = {name: generics.get(name, {}) for name in selection.used_from_verilog}
    if top in entities:
        entities[top], parameters = {**entities[top], **parameters}, {}
    converted = convert_vhdl(list(filter(is_vhdl, files)), entities)
    verilog = [*(file for file in files if not is_vhdl(file)), *converted]
    return replace(chosen, ordered=verilog, parameters=parameters)


def _without_yosys_names(file: SourceFile) -> SourceFile:
    """Yosys stops if a wire is named `\\$12` like one of its own cells, and Amaranth names its wires so."""
    if not file.is_verilog or "\\$" not in file.text:
        return file
    text = _STRING_COMMENT_OR_ESCAPED_NAME.sub(lambda word: re.sub(r"^\\\$", r"\\_$", word[0]), file.text)
    return replace(file, text=text)


def prepared(sources: SourceList, top: str, home: Path, name: str) -> PreparedRtl:
    """With its macros, with all that it includes or reads, and with plain ports. Raises `ValueError`."""
    # As a header that comes first, which every tool and file list then shares.
    lines = [f"`define {macro} {value}".rstrip() + "\n" for macro, value in sources.defines.items()]
    header = [SourceFile(f"{name}_defines.vh", "".join(lines))] if lines else []
    files, parameters = gather_rtl(
        [*header, *sources.ordered], home, sources.include_dirs, sources.parameters
    )
    files = tuple(map(_without_yosys_names, files))
    if wrapper := wrap_interface_ports(files, top, parameters):
        return PreparedRtl((*files, wrapper), wrapper.name.removesuffix(".sv"), {})
    return PreparedRtl(files, top, parameters)


def elaborated(rtl: PreparedRtl) -> "Elaboration":
    from pqdse.catalog.slang import Elaboration

    with tempfile.TemporaryDirectory() as folder:
        write_sources(rtl.files, Path(folder))
        return Elaboration(Path(folder), FileList.of(rtl.files), rtl.top, rtl.parameters)
