"""Everything that is drawn or typeset from a result folder."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pqdse.base.errors import InputError
from pqdse.base.spelling import listing
from pqdse.model.pareto import ParetoSettings, validated
from pqdse.model.points import Point
from pqdse.model.report import ReportSettings
from pqdse.results.analysis.added import unknown_added_notes
from pqdse.results.analysis.folder import ResultFolder, load_results
from pqdse.results.analysis.fronts import Ranking, rank
from pqdse.results.analysis.tables import frame_of, read_table, replace_file, table_text
from pqdse.results.report.catalogue import plan_charts
from pqdse.results.report.charts.canvas import Chart, draw_chart, figure_bytes
from pqdse.results.report.charts.chosen import OWN_KIND, own_charts
from pqdse.results.report.chosen_tables import OwnTable, own_table
from pqdse.results.report.leakage import leaky_net_tables
from pqdse.results.report.methods.files import methods_files, methods_paragraphs
from pqdse.results.report.page import Picture, render_page
from pqdse.results.report.papers.presentation import read_comparison
from pqdse.results.report.points import chosen_points, known_points
from pqdse.results.report.roster import Roster
from pqdse.results.report.selection import MANY_DESIGNS, Shortlist
from pqdse.results.report.summaries import summary_tables
from pqdse.results.report.typeset import Table, to_latex, to_markdown
from pqdse.results.report.wording import unique_names

_INDEX = "index.csv"
# Of each kind. Drawing is most of a report's time, so a large sweep starts with an overview.
USUAL_FIGURES, FEW_FIGURES = 8, 1


@dataclass(frozen=True)
class Report:
    page: Path
    ranking: Ranking
    figures: int
    tables: int
    notes: list[str]


class _Shelf:
    """A folder of generated files. Its index names them, so a redraw removes its own old ones alone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.captions: dict[str, str] = {}

    def put(self, name: str, caption: str, content: str | bytes) -> None:
        replace_file(self.folder / name, content)
        self.captions[name] = caption

    def close(self) -> None:
        try:
            earlier = set(read_table(self.folder / _INDEX)["file"].tolist())
        except (InputError, KeyError):
            earlier = set()
        listing = frame_of(({"file": f, "caption": c} for f, c in self.captions.items()), ["file", "caption"])
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in self.folder.iterdir():
            if path.name in earlier and path.name not in self.captions and path.is_file():
                path.unlink()
        replace_file(self.folder / _INDEX, table_text(listing))


class _Wishes:
    """What the settings ask for by name. A wish that these rows cannot meet costs a note, not the report."""

    def __init__(
        self,
        sweep: ResultFolder,
        ranking: Ranking,
        settings: ReportSettings,
        pareto: ParetoSettings,
        typed: Collection[str],
    ) -> None:
        self.roster = Roster(sweep.results)
        self.points: list[Point] = []
        self.charts: list[Chart] = []
        self.tables: list[OwnTable] = []
        self.notes: list[str] = []
        self._typed = typed
        known = known_points(sweep.manifest.get("published"))
        for name in settings.highlight:
            with self._wish("highlight"):
                self.roster.highlight([name])
        with self._wish("published"):
            self.points = chosen_points(known, settings.published)
        for figure in settings.figures:
            with self._wish(subject := f"figure {figure.name}"):
                points = chosen_points(known, settings.published_in(figure))
                charts = own_charts(ranking.results, figure, pareto, self.roster, points)
                self.charts += charts
                self.notes += (f"figure {chart.name}: {chart.left_out}" for chart in charts if chart.left_out)
                self._note_absent(
                    subject, settings.published_in(figure), points, [p for c in charts for p in c.cited]
                )
        for table in settings.tables:
            with self._wish(subject := f"table {table.name}"):
                points = chosen_points(known, settings.published_in(table))
                self.tables.append(made := own_table(ranking, table, pareto, self.roster, points))
                self.notes += (f"{subject}: {note}" for note in made.notes)
                self._note_absent(subject, settings.published_in(table), points, made.cited)

    @contextmanager
    def _wish(self, subject: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if subject in self._typed:
                raise InputError(f"{subject}: {error}") from None
            self.notes.append(f"{subject}: {error}")

    def _note_absent(self, subject: str, choice: object, chosen: list[Point], shown: list[Point]) -> None:
        absent = dict.fromkeys(point.label for point in chosen).keys() - {point.label for point in shown}
        if absent and choice is not True:
            self.notes.append(f"{subject}: no published figure fits it for {listing(sorted(absent))}.")


def _write_figures(
    charts: list[Chart], folder: Path, settings: ReportSettings
) -> tuple[list[Picture], list[Chart]]:
    """Returns the figures that the page shows, and the charts that were drawn."""
    shelf, pictures, counts, drawn = _Shelf(folder), [], Counter[str](), []
    for chart, name in zip(charts, unique_names(chart.name for chart in charts), strict=True):
        shelf.put(f"{name}.csv", chart.caption, table_text(chart.data))
        counts[chart.kind] += 1
        # A paper has only so many tables.
        unlimited = chart.kind == OWN_KIND or (chart.kind == "comparison" and settings.max_figures)
        if (not unlimited and counts[chart.kind] > (settings.max_figures or 0)) or not settings.formats:
            continue
        figure = draw_chart(chart, settings)
        files: dict[str, bytes] = {suffix: figure_bytes(figure, suffix) for suffix in settings.formats}
        for suffix, content in files.items():
            shelf.put(f"{name}.{suffix}", chart.caption, content)
        drawn.append(chart)
        if shown := next((suffix for suffix in ("svg", "png") if suffix in files), None):
            pictures.append(Picture(name, chart.caption, shown, files[shown], (*files, "csv")))
    shelf.close()
    return pictures, drawn


def _write_tables(
    own: list[OwnTable], others: list[Table], ranking: Ranking, folder: Path, settings: ReportSettings
) -> None:
    shelf, tables = _Shelf(folder), [*(each.table for each in own), *others]
    for table, name in zip(tables, unique_names(table.name for table in tables), strict=True):
        shelf.put(f"{name}.md", table.caption, to_markdown(table))
        shelf.put(f"{name}.tex", table.caption, to_latex(replace(table, name=name), settings))
    for each in own:
        shelf.put(f"{each.table.name}.csv", each.table.caption, table_text(each.data))
    shelf.put("pareto.csv", "The fronts behind these tables and figures", table_text(ranking.pareto))
    shelf.close()


def report_settings(sweep: ResultFolder) -> ReportSettings:
    return validated(ReportSettings, sweep.manifest.get("report") or {}, "manifest.json: report.")


def write_report(
    sweep: ResultFolder,
    destination: Path,
    settings: ReportSettings,
    pareto: ParetoSettings,
    typed: Collection[str] = (),
) -> Report:
    """`typed` names the wishes of the command line, such as `highlight`. Those fail with an error."""
    methods = methods_paragraphs(sweep)  # First, since it and the ranking each copy a large table.
    ranking = rank(sweep.results, pareto)
    comparison = read_comparison(sweep.folder_of({}))
    wishes = _Wishes(sweep, ranking, settings, pareto, typed)
    is_large = Shortlist(ranking, wishes.roster).is_cut
    if settings.max_figures is None:
        settings = settings.changed(max_figures=FEW_FIGURES if is_large else USUAL_FIGURES)
    charts = plan_charts(sweep, ranking, pareto, wishes.roster, wishes.points)
    charts = [*wishes.charts, *(comparison.charts() if comparison else ()), *charts]
    tables = [*(comparison.tables() if comparison else ()), *summary_tables(ranking, wishes.roster)]
    tables += leaky_net_tables(sweep, wishes.roster)
    pictures, drawn = _write_figures(charts, destination / "figures", settings)
    _write_tables(wishes.tables, tables, ranking, destination / "tables", settings)
    cited = [
        *(p for chart in drawn for p in chart.cited),
        *(p for table in wishes.tables for p in table.cited),
    ]
    for name, text in methods_files(methods, cited).items():
        replace_file(destination / name, text)

    notes = [*wishes.notes, *unknown_added_notes(sweep.results)]
    if settings.formats and settings.max_figures and len(drawn) < len(charts):
        notes.append(
            f"{len(charts) - len(drawn)} of {len(charts)} figures have only their CSV: "
            "'pqdse report --max-figures N' draws up to N of each kind."
        )
    if settings.published and not any(chart.kind == "published" for chart in charts):
        notes.append("No published design runs these workloads, so none is overlaid.")
    if unchecked := dict.fromkeys(point.label for point in cited if not point.checked):
        notes.append(f"Before you publish, check these against their sources: {listing(unchecked)}.")
    if is_large:
        notes.append(
            f"With over {MANY_DESIGNS} designs, the lists in figures/ and tables/ hold only those on a "
            "front or highlighted. results.csv, profile.csv and area_breakdown.csv have them all."
        )
    page = destination / "report.html"
    replace_file(
        page,
        render_page(
            sweep, ranking, pictures, comparison, notes, destination, highlighted=wishes.roster.highlighted
        ),
    )
    return Report(page, ranking, len(drawn), len(wishes.tables) + len(tables), notes)


def build_report(
    folder: Path, overlays: Sequence[Path] = (), settings: ReportSettings | None = None
) -> Report:
    """Writes the page, figures, tables and methods into the folder. Default: its manifest's settings."""
    sweep = load_results(folder, overlays)
    return write_report(sweep, sweep.folder_of({}), settings or report_settings(sweep), sweep.pareto_settings)
