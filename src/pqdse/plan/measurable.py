"""What a config asks for and cannot measure, said before hours are spent on it."""

from collections.abc import Iterator, Sequence

from pqdse.analysis.settings import Constraint, Objective
from pqdse.columns import COLUMNS, ENERGY
from pqdse.plan.setups import Setup
from pqdse.plan.sweep import Sweep

_ON_FPGA = """luts accel_luts ffs accel_ffs dsps accel_dsps brams accel_brams kbps_per_lut ops_per_s_per_lut
    ops_per_s_per_system_lut""".split()
_ON_ASIC = """area_um2 accel_area_um2 accel_kge sram_bits fmax_mhz accel_fmax_mhz reg_to_reg_mhz io_mhz
    unit_gbps""".split()
_ON_ANY_TARGET = ("clock_mhz", "latency_us", "ops_per_s", "throughput_mbps")
_PLACED = ("die_area_um2", "utilisation", "wire_length_um")


def _lacking(sweep: Sweep, setups: Sequence[Setup]) -> dict[str, str]:
    """For each column that this sweep leaves empty, what it needs."""
    efforts = {setup.implementation.effort for setup in setups if setup.is_asic}
    energy = [column.name for column in ENERGY]
    simulated = [name for name, column in COLUMNS.items() if column.stage == "simulation"]
    needs = (
        (_ON_FPGA, "an FPGA target", any(not setup.is_asic for setup in setups)),
        (_ON_ANY_TARGET, "a target", setups),
        (_PLACED, "an ASIC target at effort place or higher", efforts - {"synth"}),
        (energy, "energy: true", sweep.config.energy),
        ((*_ON_ASIC, *energy), "an ASIC target", efforts),
        ((*simulated, *energy, *_ON_ANY_TARGET[1:]), "a workload", sweep.workloads),
    )
    return {column: need for columns, need, met in needs if not met for column in columns}


def unmeasurable_notes(sweep: Sweep, setups: Sequence[Setup]) -> Iterator[str]:
    lacking, pareto = _lacking(sweep, setups), sweep.config.pareto
    if sweep.config.energy and "energy_uj" in lacking:
        yield f"No energy will be measured: it needs {lacking['energy_uj']}."
    columns = [Objective.parse(text).column for text in pareto.objectives]
    columns += [Constraint.parse(text).column for text in pareto.constraints]
    for column in dict.fromkeys(columns):
        if column in lacking:
            yield f"The fronts will be empty: pareto uses {column}, which needs {lacking[column]}."
