"""The columns that come from replaying a workload on a design's netlists."""

from collections.abc import Sequence

from pqdse.energy.record import ActivityRecord, EnergyRecord, energy_columns, netlist_check_column
from pqdse.merge.records import Records, Row, Verdict, worst
from pqdse.plan.record import PlannedBuild


class Replays:
    """Of one workload on one build. `verdict` and `warnings` gather what the records read so far say."""

    def __init__(self, build: PlannedBuild, workload: int, records: Records) -> None:
        self.build = build
        self.workload = workload
        self.records = records
        self.verdict = Verdict()
        self.warnings: dict[str, None] = {}

    def _heed(self, block: str, verdict: Verdict) -> None:
        if not verdict.ok:
            self.verdict = worst(self.verdict, Verdict(verdict.status, f"{block}: {verdict.reason}"))
        elif verdict.reason:
            self.warnings[f"{block}: {verdict.reason}"] = None

    def netlist_check(self, seeds: Sequence[int]) -> Row:
        """Of the seeds behind the row. From any other, only a mismatch counts."""
        found = []
        for block in self.build.blocks:
            for seed, job in enumerate(block.netlist_checks.get(self.workload, ())):
                record, verdict = self.records.read(job, ActivityRecord)
                if seed in seeds or verdict.status == "wrong_result":
                    self._heed(block.name, verdict)
                    found.append(record or ActivityRecord(status="ok", verdict="not run"))
        return {"netlist_check": netlist_check_column(found)}

    def energy(self, seed: int, operation: str, row: Row, glitch_dominated: bool) -> Row:
        found = []
        for block in self.build.blocks:
            if jobs := block.energy.get(self.workload):
                record, verdict = self.records.read(jobs[seed], EnergyRecord)
                self._heed(block.name, verdict)
                found.append((block.role, record or EnergyRecord()))
        # Without the core there is no system clock, so the units run at their own.
        clock_mhz = row.get("clock_mhz") or row.get("accel_fmax_mhz")
        if not found or not clock_mhz or row.get("cycles") is None:
            return {}
        columns: Row = energy_columns(found, operation, row["cycles"], clock_mhz)
        if "energy_error_pct" in columns:
            columns["energy_lower_bound"] = glitch_dominated or any(record.has_macros for _, record in found)
        return columns
