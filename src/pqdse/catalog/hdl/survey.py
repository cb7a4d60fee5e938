"""All that can be told of a stranger's RTL without a manifest: its top, files, ports, clock and reset."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pyslang import ast

from pqdse.base.errors import InputError
from pqdse.base.spelling import listing
from pqdse.catalog.hdl.controls import Controls, find_controls, skip_if_not_generated
from pqdse.catalog.hdl.macro_doubts import macro_doubts
from pqdse.catalog.hdl.pool import Pool
from pqdse.catalog.hdl.ports import TopPort, ports_of
from pqdse.catalog.hdl.prepare import PreparedRtl, arranged, elaborated, prepared, selected
from pqdse.catalog.hdl.reading import is_plain_file, read_entry
from pqdse.catalog.hdl.source_list import HDL_SUFFIXES, SourceList, absolute, place_of
from pqdse.catalog.hdl.top import find_top, require_plain_name
from pqdse.catalog.slang import Elaboration
from pqdse.model.verilog_text import possible_primitives

MOST_FILES_NAMED = 6


@dataclass(frozen=True)
class Survey:
    top: str
    sources: SourceList
    """The files that the top needs, in compile order, and as they lie on disk."""
    rtl: PreparedRtl
    """As the tools get it."""
    ports: tuple[TopPort, ...]
    defaults: dict[str, str] | None
    """Each parameter that can be set, with its default as written. None for VHDL."""
    controls: Controls
    assumptions: tuple[str, ...]
    """On the top and the files."""

    def control_assumptions(self) -> Iterator[str]:
        clocks, reset = self.controls.clocks, self.controls.reset
        others = f" {listing(clocks[1:])} also clocks registers, and is timed as the same clock."
        yield f"Clock: {clocks[0]}.{others * (len(clocks) > 1)}" if clocks else "Clock: none found."
        level = "high" if reset and reset.active_high else "low"
        yield (
            f"Reset: {reset.name}, active {level}, since {reset.evidence}." if reset else "Reset: none found."
        )


def _defaults(top: Any) -> dict[str, str]:
    settable = (each for each in top.body.parameters if not each.isLocalParam and hasattr(each, "value"))
    return {each.name: str(each.syntax).partition("=")[2].strip() for each in settable}


def as_setting(name: str, text: str, defaults: Mapping[str, str] | None) -> str:
    """Puts back the quotes that a shell takes off a string."""
    is_text = (defaults or {}).get(name, "").startswith('"')
    return '"{}"'.format(text.strip('"')) if is_text else text


def _require_modules(instance: Any, top: str, primitives: Sequence[str]) -> None:
    missing: dict[str, None] = {}
    instance.visit(
        lookup_table={
            ast.SymbolKind.UninstantiatedDef: lambda each: missing.setdefault(each.definitionName),
            ast.SymbolKind.GenerateBlock: skip_if_not_generated,
        }
    )
    if names := [name for name in missing if name not in primitives]:
        raise ValueError(
            f"{top} needs {listing(names)}, which no file declares. "
            "Add the files, or their folder with -I, or choose another module with --top."
        )


def read_named(names: Sequence[str], include_dirs: Sequence[Path], defines: Sequence[str]) -> SourceList:
    """From a command line, where the shell's globs have put files in an order that means nothing."""
    sources = SourceList()
    for name in map(os.path.expanduser, names):
        if Path(name).is_file() and name.lower().endswith(HDL_SUFFIXES):
            sources.loose += read_entry(name, Path()).ordered
            sources.named.append(place_of(sources.loose[-1]))
        elif is_plain_file(Path(name)):  # It may be a table that the RTL reads.
            sources.include_dirs.append(absolute(Path(name)).parent)
        else:
            sources.extend(read_entry(name, Path()))
    sources.libraries += dict.fromkeys(place_of(file).parent for file in (*sources.ordered, *sources.loose))
    for folder in include_dirs:
        if not folder.is_dir():
            raise ValueError(f"-I {folder}: there is no such folder")
    sources.include_dirs[:0] = map(absolute, include_dirs)
    for text in defines:
        sources.define(text)
    return sources


def _some(places: Sequence[Path]) -> str:
    more = f" and {len(places) - MOST_FILES_NAMED} more" * (len(places) > MOST_FILES_NAMED)
    return listing(place.name for place in places[:MOST_FILES_NAMED]) + more


def _top(sources: SourceList, names: Sequence[str], named: str | None) -> tuple[str, str]:
    """And why. A simulator's file list names its testbench, which has nothing to measure."""
    pool, top = Pool(sources), named or sources.top
    is_bench = any(not unit.can_be_top for _, unit in pool.declaring(top)[:1]) if top else False
    if named and is_bench:
        raise ValueError(f"{named} has no ports, so nothing of it would be built. Name your design in --top.")
    if top and not is_bench:
        return top, "you named it" if named else "the file list names it"
    return find_top(pool, [Path(os.path.abspath(name)).stem for name in names])


def _survey(
    sources: SourceList,
    names: Sequence[str],
    top: str | None,
    settings: Mapping[str, str],
    defines: Sequence[str],
) -> Survey:
    top, why = _top(sources, names, top)
    chosen, selection = selected(sources, top)
    require_plain_name(top)
    places = list(map(place_of, chosen.ordered))
    given = {place_of(file) for file in (*sources.ordered, *sources.loose)}
    assumptions = [f"Top module: {top}, since {why}.", f"Files, in order: {_some(places)}."]
    if beside := [place for place in places if place not in given]:
        assumptions.append(
            f"Found by a module's name, beside the files or in an include folder: {_some(beside)}."
        )
    if unused := list(map(place_of, selection.left_out())):
        assumptions.append(f"Left out, since {top} does not use them: {_some(unused)}.")
    if selection.used_from_verilog:
        assumptions.append(f"Converted from VHDL with GHDL: {listing(selection.used_from_verilog)}.")
    if sources.parameters and not chosen.parameters:
        assumptions.append(
            f"Not set, since they are parameters of {sources.top}: {listing(sources.parameters)}."
        )
    typed = [text.partition("=")[0] for text in defines]
    assumptions += macro_doubts(selection.needed(), selection.left_out(), sources.defines, typed)

    in_vhdl = top in selection.used_from_verilog
    verilog = arranged(chosen, top, settings if in_vhdl else {}, Path.cwd())
    rtl = prepared(verilog, top, Path.cwd(), top)
    # A manifest lies elsewhere, and must still find what the RTL names from the current folder.
    if any(not file.listed and Path.cwd() in place_of(file).parents for file in rtl.files):
        chosen = replace(chosen, include_dirs=list(dict.fromkeys([*chosen.include_dirs, Path.cwd()])))

    def elaborate(chosen: PreparedRtl) -> Elaboration:
        design = elaborated(chosen)
        if design.top is None:
            raise ValueError(f"{top} cannot be a top module: give each of its parameters a value with -G.")
        return design

    defaults = None if in_vhdl else _defaults(elaborate(PreparedRtl(rtl.files, top, dict(settings))).top)
    if defaults is not None and (unknown := [name for name in chosen.parameters if name not in defaults]):
        assumptions.append(f"Not set, since {top} has no such parameter: {listing(unknown)}.")
        chosen = replace(chosen, parameters={k: v for k, v in chosen.parameters.items() if k in defaults})
    if not in_vhdl and rtl.top == top:
        own = {name: as_setting(name, text, defaults) for name, text in settings.items()}
        rtl = replace(rtl, parameters=rtl.parameters | own)
    design = elaborate(rtl)
    _require_modules(design.top, top, possible_primitives(rtl.files))
    found = ports_of(design.top), defaults, find_controls(design.top)
    return Survey(top, chosen, rtl, *found, (*assumptions, *chosen.notes))


def survey(
    names: Sequence[str],
    top: str | None = None,
    include_dirs: Sequence[Path] = (),
    defines: Sequence[str] = (),
    parameters: Mapping[str, str] = {},
) -> Survey:
    """Takes what `pqdse measure` does: files, folders, globs, file lists and FuseSoC cores."""
    try:
        return _survey(read_named(names, include_dirs, defines), names, top, parameters, defines)
    except ValueError as error:
        raise InputError(str(error)) from None
