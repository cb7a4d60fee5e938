"""Takes a config through all its phases, with progress in the terminal."""

import csv
import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.text import Text

from pqdse.cli.terminal import console, say
from pqdse.errors import InputError
from pqdse.jobs.graph import JobGraph
from pqdse.jobs.spec import JobRef
from pqdse.plan.phases import phases
from pqdse.plan.planner import Planner
from pqdse.plan.record import Plan
from pqdse.plan.sweep import load_sweep
from pqdse.workflow.desk import Desk
from pqdse.workflow.launch import JobsKilledError, run_snakemake
from pqdse.workflow.progress import Progress, duration

FAULTS = ("wrong_result", "timeout", "failed")
MOST_PROBLEMS_SHOWN = 20
MOST_DESIGNS_NAMED = 3


def all_cores() -> int:
    return len(os.sched_getaffinity(0))


def require_folder(path: Path) -> None:
    existing = next(folder for folder in (path, *path.absolute().parents) if folder.exists())
    if not existing.is_dir():
        raise InputError(f"{existing} is a file, so nothing can be written under {path}")
    if not os.access(existing, os.W_OK):
        raise InputError(f"{existing} is not writable; choose another --out")


def run_phase(
    desk: Desk, plan: Plan, graph: JobGraph, cores: int | None, arguments: Sequence[str] = ()
) -> None:
    """Fetches the tools of a laid-out plan, since compute nodes may be offline, and runs it."""
    tools = {tool for name in plan.pending for tool in graph.nodes[JobRef.parse(name)].spec.tools()}
    graph.toolbox.ensure(sorted(tools), say)
    progress = Progress(desk, plan)
    with Live(console=console, transient=True, auto_refresh=False) as live:

        def refresh() -> None:
            ended = progress.update()
            for count, job in enumerate(ended, len(progress.finished) - len(ended) + 1):
                _print_ending(live.console, f"[{count}/{len(plan.pending)}]", progress, job)
            if console.is_terminal:
                live.update(progress.view(), refresh=True)

        try:
            run_snakemake(desk, cores or all_cores(), arguments, refresh)
        except KeyboardInterrupt:
            say("Interrupted. Finished jobs are kept, and the same command resumes.", "yellow")
            raise


def _print_ending(output: Console, position: str, progress: Progress, job: str) -> None:
    outcome = progress.finished[job]
    line = f"{position} {progress.describe(job)}: {outcome.status}, {duration(outcome.wall_s)}"
    output.print(Text(line, style="dim" if outcome.status == "done" else "red"), soft_wrap=True)


def _list_problems(lines: Iterable[str], style: str) -> None:
    listed = list(dict.fromkeys(lines))
    for line in listed[:MOST_PROBLEMS_SHOWN]:
        say(line, style)
    if len(listed) > MOST_PROBLEMS_SHOWN:
        say(f"and {len(listed) - MOST_PROBLEMS_SHOWN} more in results.csv", style)


def warning_lines(rows: Iterable[Mapping[str, str]]) -> Iterator[str]:
    """One for each warning, however many designs share it."""
    designs: dict[str, dict[str, None]] = defaultdict(dict)
    for row in rows:
        for warning in filter(None, row["warnings"].split("; ")):
            designs[warning][row["variant"]] = None
    for warning, names in designs.items():
        subject = ", ".join(names) if len(names) <= MOST_DESIGNS_NAMED else f"{len(names)} designs"
        yield f"{subject}: {warning}"


def _conclude(desk: Desk, plan: Plan) -> int:
    from pqdse.report.terminal import print_front

    print_front(plan.folder, console)
    with (plan.folder / "results.csv").open(newline="", encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    console.print()
    if desk.notes_file.is_file():
        _list_problems(desk.notes_file.read_text(encoding="utf-8").splitlines(), "dim")
    _list_problems(warning_lines(rows), "yellow")
    unusable = (row for row in rows if row["status"] not in ("ok", "pruned"))
    _list_problems((f"{row['variant']} is {row['status']}: {row['reason']}" for row in unusable), "red")
    broken = [name for name in plan.jobs if not desk.store.is_done(JobRef.parse(name))]
    causes = (name for name in broken if not set(plan.jobs[name].needs) & set(broken))
    _list_problems((f"Logs of {plan.jobs[name].label}: {desk.store.jobs / name}" for name in causes), "dim")
    counts = Counter(row["status"] for row in rows)
    say(f"{len(rows)} rows ({', '.join(f'{n} {status}' for status, n in counts.items())}) in {plan.folder}")
    return int(bool(broken) or "ok" not in counts or any(status in counts for status in FAULTS))


def run_sweep(
    config_path: Path,
    out: Path,
    cores: int | None = None,
    arguments: Sequence[str] = (),
    tried: Collection[str] = (),
) -> int:
    """Returns the exit status. `arguments` go to Snakemake; `tried` names jobs not to attempt again."""
    sweep = load_sweep(config_path)
    require_folder(out / sweep.config.name)
    planner = Planner(sweep, out, say)
    desk = Desk.of(planner.graph.store, sweep.config.name)
    attempted = set(tried)
    told: set[str] = set()
    with desk.claimed(sweep.config.name):
        for phase in phases(planner):
            plan = desk.lay_out(phase, planner.graph, attempted)
            for note in plan.notes:
                if note not in told:
                    say(note)
            told.update(plan.notes)
            if plan.pending:
                fresh = len(plan.pending)
                say(f"{plan.name}: {fresh} jobs to run, {len(plan.jobs) - fresh} cached")
            if plan.pending or (plan.final and not desk.is_written(plan)):
                attempted.update(plan.pending)
                try:
                    run_phase(desk, plan, planner.graph, cores, arguments)
                except JobsKilledError as error:
                    # Their rows become `failed`, and the other designs still get their tables.
                    say(str(error), "red")
                    plan = desk.lay_out(phase, planner.graph, attempted)
                    if not plan.final or desk.is_written(plan):
                        continue
                    run_phase(desk, plan, planner.graph, cores, arguments)
                if not all(map(desk.is_stamped, ["report"] if plan.final else plan.pending)):
                    # Snakemake was asked for something else, such as a dry run or only some rules.
                    say(desk.log_file.read_text(errors="replace"))
                    return 0
            elif plan.final and not attempted:
                say(f"{plan.name}: nothing to do, all {len(plan.jobs)} jobs are cached")
        return _conclude(desk, plan)
