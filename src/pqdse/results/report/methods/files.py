"""methods.md, methods.tex and references.bib."""

from collections.abc import Iterator, Sequence

from pqdse.model.columns import COLUMNS
from pqdse.model.points import Point
from pqdse.results.analysis.folder import ResultFolder
from pqdse.results.analysis.fronts import measured
from pqdse.results.analysis.groups import groups, parameter_columns
from pqdse.results.report.methods.facts import Facts
from pqdse.results.report.methods.hardware import WAY, implementation_sentences
from pqdse.results.report.methods.prose import as_bibtex, as_latex, as_markdown, cite, joined, plain
from pqdse.results.report.methods.references import cite_key, references_with
from pqdse.results.report.methods.software import core_sentences, simulation_sentences


def _opening(sweep: ResultFolder, facts: Facts) -> Iterator[str]:
    yield f"The designs were measured with pqdse {plain(sweep.manifest.get('pqdse', ''))}".strip() + "."
    if isinstance(config := sweep.manifest.get("config"), dict) and config.get("search"):
        yield "A search picked them, so a better one may lie among those that it did not try."
    if pruned := sweep.results["design_id"][sweep.results["status"].isin(["pruned"])].nunique():
        yield f"Synthesis already ruled out {pruned:,} of them, which went no further."
    for tool in facts.versions:
        if any(f"different versions of {tool}:" in note for note in sweep.notes):
            yield f"The sweeps used several versions of {plain(tool)}, of which one is named here."


def _paragraphs(sweep: ResultFolder) -> Iterator[list[str]]:
    # Each group below is a copy, so a large table first loses the columns that say nothing here.
    parameters = [name for name in parameter_columns(sweep.results) if name not in COLUMNS]
    said = sweep.results.drop(columns=parameters).dropna(axis="columns", how="all")
    facts, rows = Facts(sweep.manifest), said[sweep.results["status"].isin(["ok"])]
    first = list(_opening(sweep, facts))
    if rows.empty:
        first.append("None was measured successfully.")
    elif measured(rows, "cycles"):
        first += simulation_sentences(facts, rows[rows["cycles"].notna()])
    elif measured(rows, "area_um2") or measured(rows, "luts"):
        first += core_sentences(facts, rows)
    yield first
    yield from (
        list(implementation_sentences(facts, way, part)) for way, part in groups(rows, WAY) if way["target"]
    )


def methods_paragraphs(sweep: ResultFolder) -> list[str]:
    return list(map(" ".join, _paragraphs(sweep)))


def methods_files(own: Sequence[str], points: Sequence[Point]) -> dict[str, str]:
    """By file name. `points` are the published designs that the report shows."""
    paragraphs, references = list(own), references_with(points)
    if points:
        names = joined(plain(point.label) + cite(cite_key(point)) for point in points)
        paragraphs.append(
            f"The figures for {names} are published ones, from other cores, compilers and tools."
        )
    return {
        "methods.md": as_markdown(paragraphs, references),
        "methods.tex": as_latex(paragraphs),
        "references.bib": as_bibtex(paragraphs, references),
    }
