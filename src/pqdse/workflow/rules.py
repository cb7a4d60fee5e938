"""What the Snakefile's rules call."""

import os
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from pqdse.errors import InputError, ToolError
from pqdse.plan.record import Plan
from pqdse.workflow.desk import Desk

# In the environment, so that it also reaches the Snakemake that a cluster starts for each job.
PLAN_VARIABLE = "PQDSE_PLAN"
OUT_VARIABLE = "PQDSE_OUT"
DEFAULT_JOBS_AND_SECONDS = (100, 1)
_held_until_exit = ExitStack()


def _stamp(job: str) -> str:
    """Snakemake deletes the outputs of a job that it doubts, so it is given stamps and not results."""
    return f"done/{job}"


def drop_default_rate_limit(scheduler: Any) -> None:
    """Under a rate limit, each finished job leaves Snakemake one more timer that rescans the waiting jobs
    every second, which eats a core in a large sweep. No flag turns it off. A user's own limit is kept."""
    limit = getattr(scheduler, "job_rate_limiter", None)
    if limit and (limit.max_jobs, limit.timespan) == DEFAULT_JOBS_AND_SECONDS:
        scheduler.job_rate_limiter = None


class Workflow:
    """One phase's pending jobs, as the Snakefile sees them."""

    def __init__(self, plan_file: Path, config_file: Path | None = None) -> None:
        self.desk = Desk(plan_file.parent)
        self.plan = Plan.read(plan_file)
        self._config_file = config_file
        self._pending = set(self.plan.pending)
        self._seconds_ahead: dict[str, float] = {}
        for name in reversed(self.plan.pending):
            job = self.plan.jobs[name]
            self._seconds_ahead[name] = self._seconds_ahead.get(name, 0) + job.seconds
            for need in job.needs:
                self._seconds_ahead[need] = max(self._seconds_ahead.get(need, 0), self._seconds_ahead[name])

    @classmethod
    def open(cls, config_files: Sequence[Any], config: Mapping[str, Any]) -> "Workflow":
        """Reads the plan of `pqdse run`, or under plain `snakemake --configfile X` makes one."""
        if PLAN_VARIABLE in os.environ:
            return cls(Path(os.environ[PLAN_VARIABLE]))
        from pqdse.plan.phases import phases
        from pqdse.plan.planner import Planner
        from pqdse.plan.sweep import default_config, load_sweep

        config_file = Path(config_files[-1] if config_files else default_config()).absolute()
        out = Path(config.get("out") or os.environ.get(OUT_VARIABLE) or "results")
        try:
            planner = Planner(load_sweep(config_file), out, print)
            desk = Desk.of(planner.graph.store, planner.config.name)
            _held_until_exit.enter_context(desk.claimed(planner.config.name))
            plan = desk.lay_out(next(phases(planner)), planner.graph)
        except (InputError, ToolError) as error:
            print(f"Error: {error}", file=sys.stderr)
            raise SystemExit(2 if isinstance(error, InputError) else 1) from None
        print(*plan.notes, sep="\n", file=sys.stderr)
        os.environ[PLAN_VARIABLE] = str(desk.plan_file)
        return cls(desk.plan_file, config_file)

    def all_jobs(self) -> list[str]:
        return [_stamp(name) for name in self.plan.pending]

    def targets(self) -> list[str]:
        if self.plan.final and (self.plan.pending or not self.desk.is_written(self.plan)):
            return [_stamp("report")]
        return self.all_jobs()

    def needs(self, stage: str) -> Callable[[Any], list[str]]:
        return lambda wildcards: [
            _stamp(need) for need in self.plan.jobs[f"{stage}/{wildcards.key}"].needs if need in self._pending
        ]

    def priority(self, stage: str) -> Callable[[Any], int]:
        """The longest chains start first, which keeps every core busy to the end."""
        return lambda wildcards: round(self._seconds_ahead[f"{stage}/{wildcards.key}"])

    def job_command(self, stage: str) -> Callable[[Any], str]:
        return lambda wildcards: _python("pqdse.jobs", self.desk.store.root, f"{stage}/{wildcards.key}")

    def step_command(self, step: str) -> Callable[[Any], str]:
        return lambda wildcards: _python("pqdse.workflow", step, self.desk.folder)

    def finish(self, cores: int) -> None:
        """Under plain Snakemake, runs a pruned or searched sweep's later phases and sets the exit status."""
        if self._config_file is not None:
            from pqdse.cli.sweep import run_sweep

            del os.environ[PLAN_VARIABLE]
            _held_until_exit.close()
            if status := run_sweep(
                self._config_file, self.plan.folder.parent, cores, tried=self.plan.pending
            ):
                raise SystemExit(status)


def _python(module: str, *arguments: str | Path) -> str:
    return shlex.join([sys.executable, "-P", "-m", module, *map(str, arguments)])
