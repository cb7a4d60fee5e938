"""The fronts as tables in the terminal, with the designs that a user would miss."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from pqdse.base.paths import data_root
from pqdse.results.analysis.added import ADDED
from pqdse.results.analysis.folder import load_results
from pqdse.results.analysis.fronts import MARKS, Front, Ranking, measured, rank
from pqdse.results.analysis.groups import group_name, shared_settings
from pqdse.results.analysis.tables import records
from pqdse.results.report.wording import LOWER_BOUND_NOTE, MARKING, cell_text, mark_legend, mark_letters

MAX_TABLES = 8
MAX_ROWS = 12
SMALL_SWEEP = 24
"""With no more designs than this, every one is shown."""
# Characters for each column of figures, at which the names beside them still fit.
COLUMN_ROOM = 16
_OWNERSHIP = ["accelerators", "core.name"]


@cache
def _built_in(kind: str) -> set[str]:
    return {folder.name for folder in (data_root() / "rtl_templates" / kind).iterdir()}


def _is_users_own(row: Mapping[str, Any]) -> bool:
    units = set(filter(None, (row.get("accelerators") or "").split("+")))
    core = set(filter(None, [row.get("core.name")]))
    return bool(units - _built_in("accelerators") or core - _built_in("cores"))


def _sections(front: Front, columns: list[str]) -> Iterator[tuple[str, list[dict[str, Any]], int]]:
    """The front, then the rest: each with a heading, the rows to show, and how many are not shown."""
    is_small = len(front.rows) <= SMALL_SWEEP
    rows = front.rows.filter(list(dict.fromkeys(["label", *_OWNERSHIP, *columns, *MARKING])))
    members = records(rows.iloc[front.order])
    kept = [
        r for at, r in enumerate(members) if is_small or at < MAX_ROWS or mark_letters(r) or _is_users_own(r)
    ]
    yield "", kept, len(members) - len(kept)
    first = front.objectives[0]
    rest = rows[~front.rows["pareto"]]
    if first.column in rest:
        rest = rest.sort_values(first.column, ascending=first.direction == "min", kind="stable")
    owners = records(rest.filter(_OWNERSHIP))
    if shown := [at for at, row in enumerate(owners) if is_small or _is_users_own(row)]:
        yield "off the front:", records(rest.iloc[shown[:SMALL_SWEEP]]), len(rest) - len(shown[:SMALL_SWEEP])


def _print_table(title: str, fronts: list[Front], console: Console) -> None:
    extras = [name for name in ("cycles", "speedup") if measured(fronts[0].rows, name)]
    columns = list(dict.fromkeys([*extras, *(objective.column for objective in fronts[0].objectives)]))
    if COLUMN_ROOM * (len(columns) + 1) <= console.width and fronts[0].key.get("scope") != "units":
        columns += [name for name in ADDED if name not in columns and measured(fronts[0].rows, name)]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    table.add_column("design", overflow="fold")
    for column in columns:
        table.add_column(column, justify="right", no_wrap=True)
    table.add_column("", no_wrap=True)
    letters, notes = "", []
    for front in fronts:
        operation = front.key["operation"]
        if operation:
            table.add_row(Text(operation, style="bold"))
        where = f"{operation}: " if operation else ""
        for heading, listed, hidden in _sections(front, columns):
            if heading:
                table.add_row(Text(f" {heading}", style="dim"))
            for row in listed:
                name = Padding(Text(row["label"]), (0, 0, 0, 1 + bool(heading)))
                cells = [*(cell_text(row, column) for column in columns), mark_letters(row)]
                table.add_row(name, *map(Text, cells), style="bold" if _is_users_own(row) else None)
                letters += mark_letters(row)
                if row["tied_with"]:
                    notes.append(f"{where}{row['label']} is tied with {row['tied_with']}")
                if any("≥" in cell for cell in cells):
                    notes.append(LOWER_BOUND_NOTE)
            if hidden:
                table.add_row(Text(f" and {hidden} more", style="dim"))
        for flag, meaning in MARKS.items():
            if outside := front.rows["label"][front.rows[flag] & ~front.rows["pareto"]].tolist():
                notes.append(f"{where}{meaning}, off the front: {outside[0]}")
    console.print(Text(f"\nPareto front of {title}", style="bold cyan"))
    console.print(table)
    for note in dict.fromkeys([mark_legend(letters), *notes]):
        console.print(Text(note, style="dim"))


def print_ranking(ranking: Ranking, console: Console) -> None:
    tables: dict[str, list[Front]] = {}
    for front in ranking.fronts:
        name = group_name(front.key | {"operation": None}) + shared_settings(front.rows)
        tables.setdefault(name, []).append(front)
    for title, fronts in list(tables.items())[:MAX_TABLES]:
        _print_table(title, fronts, console)
    if len(tables) > MAX_TABLES:
        console.print(f"\n{len(tables) - MAX_TABLES} more tables are in the report.", highlight=False)
    pruned = ranking.results[ranking.results["status"].isin(["pruned"])].drop_duplicates("design_id")
    is_small = ranking.results["design_id"].nunique() <= SMALL_SWEEP
    for row in [row for row in records(pruned) if is_small or _is_users_own(row)][:SMALL_SWEEP]:
        console.print(Text(f"{row['variant']} is pruned: {row['reason']}", style="dim"))
    for message in ranking.messages:
        console.print(Text(message, style="yellow"))


def print_front(folder: Path, console: Console) -> None:
    sweep = load_results(folder)
    print_ranking(rank(sweep.results, sweep.pareto_settings), console)
