"""The tables that a paper wants: each front, each design's cost, and cycles and energy by operation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from pqdse.results.analysis.added import ADDED, added_or_own
from pqdse.results.analysis.fronts import Front, Ranking, measured
from pqdse.results.analysis.groups import (
    METHOD,
    WORK,
    WORKLOAD,
    first_of_each,
    group_name,
    groups,
    method_name,
    shared_settings,
)
from pqdse.results.analysis.tables import records
from pqdse.results.report.roster import Roster
from pqdse.results.report.selection import Quantity, Shortlist
from pqdse.results.report.typeset import UNKNOWN, Table
from pqdse.results.report.wording import (
    LOWER_BOUND_NOTE,
    MARKING,
    TIE_NOTE,
    cell_text,
    file_stem,
    heading,
    mark_legend,
    mark_letters,
)

_COSTS = (
    "area_um2 accel_area_um2 added_kge die_area_um2 fmax_mhz accel_fmax_mhz luts added_luts ffs dsps brams"
)


def _cells(row: dict[str, Any], columns: Sequence[str]) -> list[str]:
    def cell(column: str) -> str:
        spread = row.get(f"{column}_spread")
        text = cell_text(row, column) or UNKNOWN
        return text if spread is None else f"{text} ({cell_text(row, f'{column}_spread')})"

    return list(map(cell, columns))


def _records(rows: pd.DataFrame, columns: Sequence[str]) -> list[dict[str, Any]]:
    """With only what it takes to show these columns."""
    spreads = (f"{column}_spread" for column in columns)
    wanted = dict.fromkeys(["label", *WORK, *columns, *spreads, *MARKING])
    return records(rows[[name for name in wanted if name in rows]])


def figures_note(lines: list[list[str]], *first: str) -> str:
    figures = [cell for line in lines for cell in line[1:]]
    has_spread = any(re.fullmatch(r"[≥\d.,\- ]+ \([\d.,]+\)", cell) for cell in figures)
    spread = "In brackets: most minus least over seeds." if has_spread else ""
    bound = LOWER_BOUND_NOTE if any(cell.startswith("≥") for cell in figures) else ""
    return " ".join(filter(None, [*first, spread, bound]))


def _front_table(front: Front, roster: Roster) -> Table:
    rows = roster.labelled_rows(front.rows).iloc[front.order]
    wanted = ["cycles", "speedup", *(objective.column for objective in front.objectives), *ADDED]
    columns = [column for column in dict.fromkeys(wanted) if measured(rows, column)]
    members = _records(rows, columns)
    marks = [mark_letters(row) + ("=" if row["tied_with"] else "") for row in members]
    lines = [[row["label"], *_cells(row, columns), mark] for row, mark in zip(members, marks, strict=True)]
    sentences = [
        mark_legend("".join(marks)),
        TIE_NOTE if "=" in "".join(marks) else "",
        f"Limits: {', '.join(map(str, front.constraints))}" if front.constraints else "",
    ]
    return Table(
        file_stem("pareto", front.key),
        f"Pareto front of {front.name}",
        ["Design", *(Quantity.of(column, rows).heading for column in columns), ""],
        lines,
        (0, len(columns) + 1),
        figures_note(lines, *(f"{sentence}." for sentence in sentences if sentence)),
    )


def _cost_tables(rows: pd.DataFrame, roster: Roster) -> Iterator[Table]:
    for key, members in groups(rows, METHOD):
        wanted = (added_or_own(members, name) if name in ADDED else name for name in _COSTS.split())
        if columns := [column for column in wanted if measured(members, column)]:
            labelled = first_of_each(roster.labelled_rows(members), ("label",))
            lines = [[row["label"], *_cells(row, columns)] for row in _records(labelled, columns)]
            header = ["Design", *(Quantity.of(column, labelled).heading for column in columns)]
            caption = f"Cost on {method_name(key)}{shared_settings(members)}"
            yield Table(file_stem("cost", key), caption, header, lines, note=figures_note(lines))


def _by_operation(
    kind: str, rows: pd.DataFrame, roster: Roster, column: str, implemented: bool
) -> Iterator[Table]:
    for key, members in groups(rows, WORKLOAD + METHOD if implemented else WORKLOAD):
        if not measured(members, column):
            continue
        if not implemented:
            members = first_of_each(members, ("design_id", "operation", column))
        operations = members["operation"].dropna().unique().tolist()
        found: dict[str, dict[str, Any]] = {}
        for row in _records(roster.labelled_rows(members, implemented), [column]):
            found.setdefault(row["label"], {})[row["operation"]] = row
        lines = [
            [label, *(_cells(done.get(name, {}), [column])[0] for name in operations)]
            for label, done in found.items()
        ]
        caption = f"{heading(column)} of {group_name(key)}{shared_settings(members) if implemented else ''}"
        yield Table(file_stem(kind, key), caption, ["Design", *operations], lines, note=figures_note(lines))


def summary_tables(ranking: Ranking, roster: Roster) -> list[Table]:
    shortlist = Shortlist(ranking, roster)
    rows = shortlist.of(ranking.rows)
    usable, simulated = (rows[rows["status"].isin(statuses)] for statuses in (["ok"], ["ok", "pruned"]))
    listings = [
        *_cost_tables(usable, roster),
        *_by_operation("cycles", simulated, roster, "cycles", implemented=False),
        *_by_operation("latency", usable, roster, "latency_us", implemented=True),
        *_by_operation("energy", usable, roster, "energy_uj", implemented=True),
    ]
    return [
        *(_front_table(front, roster) for front in ranking.fronts if front.order),
        *(replace(table, caption=table.caption + shortlist.caption) for table in listings),
    ]
