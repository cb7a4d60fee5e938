"""Several operations as one: a whole handshake, or a server's mix."""

from collections import defaultdict
from typing import Any

import pandas as pd

from pqdse.analysis.groups import WORKLOAD, keyed
from pqdse.analysis.settings import ParetoSettings
from pqdse.analysis.tables import frame_of, records, rounded
from pqdse.columns import COLUMNS

_IDENTITY = ("sweep", "design_id", *WORKLOAD, "implementation", "effort")
_SUMMED = (
    "cycles cycles_min cycles_max baseline_cycles tuned_cycles unit_cycles latency_us latency_us_spread "
    "energy_uj core_energy_uj accel_energy_uj energy_uj_spread core_energy_uj_spread accel_energy_uj_spread"
)
_WORST = {"ram_bytes": max, "energy_lower_bound": max, "energy_error_pct": max, "annotated_pins_pct": min}
_RATES = ("ops_per_s", "ops_per_s_per_lut", "ops_per_s_per_system_lut")
_SPEEDUPS = ("speedup", "speedup_vs_tuned")
_PER_OPERATION = ("throughput_mbps", "kbps_per_lut", "unit_gbps", "message_bits", "attempts")


def _combine(parts: list[dict[str, Any]], weights: list[float]) -> dict[str, Any]:
    def values(column: str) -> list[Any]:
        found = [part.get(column) for part in parts]
        return [] if None in found else found

    def total(terms: list[Any]) -> float | None:
        return sum(weight * term for weight, term in zip(weights, terms, strict=True)) if terms else None

    def mean_over_time(column: str) -> float | None:
        if not (values(column) and (cycles := total(values("cycles")))):
            return None
        return rounded((total([part[column] * part["cycles"] for part in parts]) or 0) / cycles)

    row = {name: value if all(p[name] == value for p in parts) else None for name, value in parts[0].items()}
    row |= dict.fromkeys(_PER_OPERATION)
    for column in _SUMMED.split():
        if (summed := total(values(column))) is not None:
            whole = COLUMNS[column].kind == "int"
            row[column] = round(summed) if whole else rounded(summed)
    for column in _RATES:
        period = total([1 / rate for rate in values(column)]) if all(values(column)) else None
        row[column] = rounded(1 / period) if period else None
    for column in (*_SPEEDUPS, "power_mw", "power_mw_spread"):
        row[column] = mean_over_time(column)
    for column, worst in _WORST.items():
        row[column] = worst(values(column), default=None)
    # A caveat on one operation is a caveat on the sum.
    warnings = (text for part in parts for text in (part.get("warnings") or "").split("; ") if text)
    row["warnings"] = "; ".join(dict.fromkeys(warnings)) or None
    checked = [part["constant_time"] for part in parts if part.get("constant_time") is not None]
    row["constant_time"] = min(checked, default=None)
    return row


def combined_rows(results: pd.DataFrame, settings: ParetoSettings) -> pd.DataFrame:
    """One row for each design whose named operations are all `ok`."""
    operations = settings.operations
    usable = results[(results["status"] == "ok") & results["operation"].isin(list(operations))]
    designs: dict[tuple[Any, ...], dict[str, dict[str, Any]]] = defaultdict(dict)
    for identity, row in zip(keyed(usable, _IDENTITY), records(usable), strict=True):
        designs[identity][row["operation"]] = row
    rows = [
        _combine([found[name] for name in operations], list(operations.values()))
        | {"operation": settings.combined_operation}
        for found in designs.values()
        if len(found) == len(operations)
    ]
    return frame_of(rows, list(results.columns))
