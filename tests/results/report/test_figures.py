import re

import matplotlib
import numpy as np
import pytest
from PIL import Image

import pqdse
from pqdse.model.pareto import ParetoSettings
from pqdse.model.report import ReportSettings
from pqdse.results.analysis.fronts import rank
from pqdse.results.analysis.tables import frame_of, read_table
from pqdse.results.report.catalogue import plan_charts
from pqdse.results.report.charts.canvas import Canvas, draw_chart, figure_bytes
from pqdse.results.report.charts.labels import Label, PointLabels
from pqdse.results.report.points import known_points
from pqdse.results.report.roster import Roster
from results.report.printed import assert_legible
from results.report.synthetic_sweep import row, write_sweep

KINDS = {"pareto", "published", "throughput-per-lut", "rounds", "speedup", "area", "cycles"}


def first_of_each_kind(folder):
    sweep = pqdse.load(folder)
    charts = plan_charts(
        sweep, rank(sweep.results), ParetoSettings(), Roster(sweep.results), known_points({})
    )
    return {chart.kind: chart for chart in reversed(charts)}


@pytest.mark.parametrize(("count", "venue"), [(4, "ieee"), (200, "acm")])
def test_no_text_collides_or_leaves_the_page(tmp_path, count, venue):
    levels = ("mlkem512", "mlkem1024")
    charts = first_of_each_kind(write_sweep(tmp_path / "s", count, levels, ["decaps"], odd=count > 4))
    assert set(charts) == KINDS
    shown = {kind: assert_legible(draw_chart(c, ReportSettings(venue=venue))) for kind, c in charts.items()}
    assert "Latency (µs)" in shown["pareto"] and "Area (µm²)" in shown["pareto"]
    assert "nangate45" in shown["pareto"] and "Core alone" in shown["pareto"]
    assert all(name in shown["published"] for name in ("ATHOS", "Ye 2024", "RISQ-V", "LOKI"))
    assert all(level in shown["speedup"] for level in levels)
    assert "lower bound" in shown["rounds"]


def test_coincident_points_all_get_a_label():
    rows = [row(f"a_long_design_name_{at}", latency_us=5.0, area_um2=7.0, cycles=1) for at in range(6)]
    shown = assert_legible(pqdse.plot(frame_of(rows)).figure)
    assert all(line["variant"] in shown for line in rows)


def test_energy_axes_mark_lower_bounds(sweep):
    plot = pqdse.plot(sweep, y="energy_uj", target="nangate45", operation="keygen")
    shown = assert_legible(plot.figure)
    assert re.search(r"keccak-mmio-r2-b0\s\(\w*≥\)", shown) and not re.search(r"r1-b0\s\(\w*≥", shown)
    assert plot.data["energy_lower_bound"].tolist() == [False, False, True, True]


@pytest.mark.parametrize(
    ("venue", "width", "inches"),
    [
        ("ieee", "column", 3.5),
        ("ieee", "page", 7.16),
        ("acm", "column", 241.147 / 72.27),
        ("lncs", "column", 122 / 25.4),
    ],
)
def test_widths(sweep, venue, width, inches):
    plot = pqdse.plot(sweep, "area", target="xc7", venue=venue, width=width)
    box = re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", figure_bytes(plot.figure, "pdf"))
    assert float(box[1]) / 72 == pytest.approx(inches, abs=0.002)


def test_files_embed_their_fonts_and_have_their_data(reported):
    figures = reported / "figures"
    drawn = sorted(figures.glob("*.pdf"))
    assert len(drawn) == len(KINDS)
    for pdf in drawn:
        assert b"/FontFile2" in pdf.read_bytes() and b"/Type3" not in pdf.read_bytes()
        assert "<text" not in pdf.with_suffix(".svg").read_text()
        assert Image.open(pdf.with_suffix(".png")).width == 3.5 * 300
        assert len(read_table(pdf.with_suffix(".csv"))) > 1
    results = read_table(reported / "results.csv").query("status == 'ok' and operation == 'keygen'")
    data = read_table(figures / "pareto-mlkem512-keygen-nangate45-groute.csv")
    columns = ["variant", "latency_us", "area_um2", "pareto"]
    assert data[columns].equals(results.query("target == 'nangate45'")[columns].reset_index(drop=True))


def test_wrong_results_reach_no_figure(reported):
    results = read_table(reported / "results.csv")
    (wrong,) = set(results[results["status"] == "wrong_result"]["variant"])
    assert [file.name for file in (reported / "figures").glob("*.csv") if wrong in file.read_text()] == []


def test_bytes_are_the_same_every_time_whatever_the_users_style(reported):
    chart = first_of_each_kind(reported)["pareto"]
    with matplotlib.rc_context({"font.size": 30, "savefig.bbox": "tight"}):
        figure = draw_chart(chart, ReportSettings())
        for suffix in ("pdf", "svg", "png"):
            assert (
                figure_bytes(figure, suffix) == (reported / "figures" / f"{chart.name}.{suffix}").read_bytes()
            )


@pytest.mark.parametrize("gap", [4.5, 6, 9])
def test_no_leader_passes_under_the_marker_of_a_close_neighbour(gap):
    canvas = Canvas(3.5, ReportSettings())
    (axes,) = canvas.panels(2)
    width, height = axes.bbox.size * 72 / canvas.figure.dpi
    axes.set(xlim=(0, width), ylim=(0, height))  # so data is in points
    points = np.array([(80 + gap * n, 50) for n in range(4)])
    labels = [Label(x, y, str(n)) for n, (x, y) in enumerate(points)]
    assert not PointLabels(canvas, axes, labels, points, []).unplaced
    leaders = [line.get_xydata() for line in axes.lines if len(line.get_xdata())]
    assert len(leaders) > 1
    for own, tip in leaders:
        others = points[np.hypot(*(points - own).T) > 1]
        reach = np.abs(np.linspace(own, tip)[:, None] - others).max(axis=2)
        assert reach.min() > 2.5  # half a marker
