"""Numbers and column names as a reader sees them."""

import itertools
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from pqdse.model.columns import COLUMNS
from pqdse.results.analysis.fronts import MARKS
from pqdse.results.analysis.tables import known, plain_text

LOWER_BOUNDED = tuple(filter(COLUMNS.is_lower_bound, COLUMNS))
LOWER_BOUND_NOTE = (
    "≥ marks a lower bound: a part of the energy is left out, such as that of a RAM with no figures."
)
TIE_NOTE = "=: tied with another design within the seed spread"
_SELF_EVIDENT = ("FFs", "DSPs", "BRAMs")
MARK_LETTERS = dict(zip(MARKS, "KAT", strict=True))
MARKING = ("energy_lower_bound", *MARKS, "tied_with")
"""The columns behind the signs and letters that a row's figures carry."""


def significant(value: float, digits: int = 3) -> str:
    """Rounds the decimals only: 0.0123, 4.57, 245,130."""
    if value == 0 or isinstance(value, int):
        return f"{int(value):,}"
    magnitude = math.floor(math.log10(abs(float(f"{value:.{digits}g}"))))
    return f"{value:,.{max(0, digits - 1 - magnitude)}f}"


def shown(value: Any, column: str = "") -> str:
    if not known(value) or isinstance(value, str | bool):
        return plain_text(value)
    counted = unit_of(column) == "BRAMs"  # exact, in halves
    return f"{value:g}" if counted else significant(value)


def is_lower_bound(row: Mapping[str, Any], column: str) -> bool:
    return column in LOWER_BOUNDED and known(row.get(column)) and row.get("energy_lower_bound") is True


def cell_text(row: Mapping[str, Any], column: str) -> str:
    return ("≥ " if is_lower_bound(row, column) else "") + shown(row.get(column), column)


def mark_letters(row: Mapping[str, Any]) -> str:
    return "".join(letter for flag, letter in MARK_LETTERS.items() if row.get(flag))


def mark_legend(letters: str) -> str:
    return "; ".join(f"{letter}: {MARKS[flag]}" for flag, letter in MARK_LETTERS.items() if letter in letters)


def unit_of(column: str) -> str:
    return COLUMNS[column].unit if column in COLUMNS else ""


def title_of(column: str) -> str:
    return COLUMNS[column].title if column in COLUMNS else column


def heading(column: str) -> str:
    """The title with its unit, unless the title already says it."""
    title, unit = title_of(column), unit_of(column)
    return (
        f"{title} ({unit})"
        if unit and unit.lower() not in title.lower() and unit not in _SELF_EVIDENT
        else title
    )


def file_stem(kind: str, key: Mapping[str, Any]) -> str:
    """Such as `pareto-mlkem512-keygen-sky130hd-groute`. `unique_names` parts those that still collide."""
    sizes = [key.get(column) for column in ("message_bytes", "output_bytes", "options")]
    effort = key.get("effort") if key.get("timing_method") != "assumed" else None
    return slug(kind, key.get("workload"), *sizes, key.get("operation"), key.get("target"), effort)


def unique_names(names: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        numbered = (f"{name}-{number}" for number in itertools.count(2))
        free = next(option for option in itertools.chain([name], numbered) if option.lower() not in taken)
        taken[free.lower()] = free
    return list(taken.values())


def slug(*words: Any) -> str:
    """A file name that is safe in a shell, a URL and \\includegraphics."""
    parts = (re.sub(r"[^A-Za-z0-9_]+", "-", str(word)).strip("-") for word in words if known(word))
    return "-".join(filter(None, parts))[:150]
