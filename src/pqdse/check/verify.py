"""The `verify` stage: runs the cases of published vector files on a design."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from pydantic import TypeAdapter

from pqdse.catalog.folders import load_python
from pqdse.catalog.workloads import MODEL_NAME, WorkloadCatalog
from pqdse.check.bench import Bench, plan_bench
from pqdse.check.cases import Case, Skip, Vector, VectorCase
from pqdse.check.run import HANG_MARGIN, SIMULATED_CYCLES_PER_SECOND
from pqdse.check.vector_files import read_vectors
from pqdse.design import Design
from pqdse.errors import InputError
from pqdse.jobs.context import Job
from pqdse.jobs.graph import JobGraph
from pqdse.jobs.spec import Bundle, JobRef, Spec
from pqdse.sources import SourceFile
from pqdse.typed import Frozen

CASES_NAME = "cases.json"
CASES_PER_JOB = 100


class StoredCase(Frozen):
    """A case with its buffers in hexadecimal."""

    place: str
    operation: str
    role: str
    inputs: dict[str, str]
    expected: dict[str, str]

    @classmethod
    def of(cls, place: str, case: Case) -> "StoredCase":
        inputs, expected = (
            {name: data.hex() for name, data in part.items()} for part in (case.inputs, case.expected)
        )
        return cls(place=place, operation=case.operation, role=case.role, inputs=inputs, expected=expected)

    def case(self) -> Case:
        inputs, expected = (
            {name: bytes.fromhex(text) for name, text in part.items()}
            for part in (self.inputs, self.expected)
        )
        return Case(self.operation, inputs, expected, "timed" if self.role == "timed" else "extra")


class VerifyRecord(Frozen):
    passed: int
    failures: tuple[str, ...]


class VerifySpec(Spec):
    stage: ClassVar[str] = "verify"

    bench: Bench
    cases: Bundle
    count: int

    def estimated_seconds(self) -> float:
        return self.count * max(self.bench.max_cycles.values()) / HANG_MARGIN / SIMULATED_CYCLES_PER_SECOND

    def run(self, job: Job) -> VerifyRecord:
        cases = TypeAdapter(list[StoredCase]).validate_json(
            (job.sources(self.cases) / CASES_NAME).read_bytes()
        )
        failures: list[str] = []
        for index, stored in enumerate(cases):
            job.progress(f"case {index + 1} of {len(cases)}")
            _, fault = self.bench.run(job, stored.case())
            if fault:
                failures.append(f"{stored.place}: {fault.reason}")
            # Every hang costs the whole cycle limit, and one is enough to condemn the design.
            if fault and fault.status == "timeout":
                failures += [
                    f"{rest.place}: not run, since an earlier case hung" for rest in cases[index + 1 :]
                ]
                break
        return VerifyRecord(passed=len(cases) - len(failures), failures=tuple(failures))


@dataclass
class _Batch:
    """Cases of one file that one firmware runs."""

    file: str
    workload: str
    options: dict[str, int]
    cases: SourceFile
    count: int


@dataclass
class VerifyPlan:
    batches: list[tuple[JobRef, str, int]] = field(default_factory=list)
    """Each job with its file's name and its number of cases."""
    skips: Counter[str] = field(default_factory=Counter)

    @property
    def jobs(self) -> list[JobRef]:
        return [job for job, _, _ in self.batches]


@dataclass
class VerifySummary:
    passed: int = 0
    failed: int = 0
    failures: list[str] = field(default_factory=list)
    skips: Counter[str] = field(default_factory=Counter)
    """How many cases each reason left out."""

    @property
    def skipped(self) -> int:
        return self.skips.total()

    def __add__(self, other: "VerifySummary") -> "VerifySummary":
        return VerifySummary(
            self.passed + other.passed,
            self.failed + other.failed,
            self.failures + other.failures,
            self.skips + other.skips,
        )

    def __str__(self) -> str:
        return f"{self.passed} passed, {self.failed} failed, {self.skipped} skipped"


def interpret_vectors(catalog: WorkloadCatalog, path: Path) -> Iterator[tuple[Vector, VectorCase | Skip]]:
    """Offers each case of the file to every workload's model, the user's own first."""
    models = [load_python(folder.path / MODEL_NAME) for folder in reversed(catalog.folders)]
    readers = [model.read_vector for model in models if hasattr(model, "read_vector")]
    for vector in read_vectors(path):
        answer = next(filter(None, (read(vector) for read in readers)), None)
        if answer is None:
            raise vector.error(
                f"no workload recognises this case of '{vector.titles[-1]}'. An ACVP file names its "
                "algorithm in `algorithm`; a text file, in a comment or in its own name, such as SHA3-256."
            )
        yield vector, answer


def _read_file(catalog: WorkloadCatalog, path: Path) -> tuple[list[_Batch], Counter[str]]:
    skips: Counter[str] = Counter()
    by_workload: defaultdict[str, list[tuple[str, VectorCase]]] = defaultdict(list)
    for vector, answer in interpret_vectors(catalog, path):
        if isinstance(answer, Skip):
            skips[f"{path.name}: {answer.reason}"] += 1
            continue
        try:
            by_workload[catalog.resolve(answer.workload, **answer.options).name].append(
                (vector.place, answer)
            )
        except InputError as error:
            skips[f"{path.name}: {error}"] += 1
    batches = []
    for workload, cases in by_workload.items():
        options: dict[str, int] = {}
        for _, answer in cases:
            options |= {name: max(value, options.get(name, value)) for name, value in answer.options.items()}
        for start in range(0, len(cases), CASES_PER_JOB):
            stored = [
                StoredCase.of(place, answer.case) for place, answer in cases[start : start + CASES_PER_JOB]
            ]
            text = TypeAdapter(list[StoredCase]).dump_json(stored).decode()
            batches.append(_Batch(path.name, workload, options, SourceFile(CASES_NAME, text), len(stored)))
    return batches, skips


def plan_verify(
    graph: JobGraph, design: Design, catalog: WorkloadCatalog, vector_files: Iterable[Path]
) -> VerifyPlan:
    """Raises `InputError` for a file that it does not understand. A file named twice counts once."""
    plan = VerifyPlan()
    for path in {path.resolve(): path for path in vector_files}.values():
        if ("vectors", catalog, path) not in graph.memo:
            graph.memo["vectors", catalog, path] = _read_file(catalog, path)
        batches, skips = graph.memo["vectors", catalog, path]
        plan.skips += skips
        for batch in batches:
            bench = plan_bench(
                graph, design, catalog.resolve(batch.workload, **batch.options), for_vectors=True
            )
            spec = VerifySpec(bench=bench, cases=graph.bundle([batch.cases]), count=batch.count)
            plan.batches.append(
                (graph.add(spec, f"{batch.file} on {design.variant}"), batch.file, batch.count)
            )
    return plan


def summarise_verify(graph: JobGraph, plan: VerifyPlan) -> VerifySummary:
    """Sums the records once the jobs have run. The cases of a job that broke down have failed."""
    summary = VerifySummary(skips=plan.skips.copy())
    for job, file, count in plan.batches:
        if graph.store.is_done(job):
            record = graph.store.record(job, VerifyRecord)
            failures = [f"{file}: {failure}" for failure in record.failures]
            summary += VerifySummary(record.passed, len(failures), failures)
        else:
            outcomes = filter(None, map(graph.store.outcome, graph.closure([job])))
            cause = next((outcome.reason for outcome in outcomes if outcome.reason), "its job did not finish")
            summary += VerifySummary(0, count, [f"{file}: {count} cases could not run: {cause}"])
    return summary
