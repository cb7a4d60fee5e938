"""What a config asks for and cannot measure, said before hours are spent on it."""

from collections.abc import Iterator, Sequence

from pqdse.analysis.settings import Constraint, Objective
from pqdse.columns import COLUMNS, Need, needs_of
from pqdse.plan.setups import Setup
from pqdse.plan.sweep import Sweep

_OF_A_UNITS_CLOCK = ("accel_fmax_mhz", "unit_gbps")


def _unmet(sweep: Sweep, setups: Sequence[Setup]) -> dict[Need, str]:
    """In words, the most basic first."""
    efforts = {setup.implementation.effort for setup in setups if setup.is_asic}
    has_core = any(setup.implementation.scope != "units" for setup in setups)
    needs: dict[Need, tuple[object, str]] = {
        "workload": (sweep.workloads, "a workload"),
        "asic": (efforts, "an ASIC target"),
        "fpga": (any(not setup.is_asic for setup in setups), "an FPGA target"),
        "target": (setups, "a target"),
        "place": (efforts - {"synth"}, "an ASIC target at effort place or higher"),
        "groute": (efforts & {"groute", "route"}, "an ASIC target at effort groute or route"),
        "route": ("route" in efforts, "an ASIC target at effort route"),
        "system": (has_core, "scope blocks or soc"),
        "energy": (sweep.config.energy, "energy: true"),
        "seeds": (sweep.config.seeds > 1, "seeds: 2 or more"),
    }
    return {need: words for need, (met, words) in needs.items() if not met}


def unmeasurable_notes(sweep: Sweep, setups: Sequence[Setup]) -> Iterator[str]:
    unmet, pareto = _unmet(sweep, setups), sweep.config.pareto

    def lacking(column: str) -> str | None:
        needs = needs_of(COLUMNS[column]) if column in COLUMNS else set()
        return next((words for need, words in unmet.items() if need in needs), None)

    if sweep.config.energy and (need := lacking("accel_energy_uj")):
        yield f"No energy will be measured: it needs {need}."
    columns = [Objective.parse(text).column for text in pareto.objectives]
    columns += [Constraint.parse(text).column for text in pareto.constraints]
    for column in dict.fromkeys(columns):
        if need := lacking(column):
            yield f"The fronts will be empty: pareto uses {column}, which needs {need}."
        elif column in _OF_A_UNITS_CLOCK and any(s.implementation.scope == "soc" for s in setups):
            yield f"Under scope soc, designs with a bus-attached unit have no {column} and go unranked."
