"""Every figure that a sweep's tables allow."""

from dataclasses import replace

from pqdse.analysis.fronts import Ranking
from pqdse.analysis.settings import ParetoSettings
from pqdse.analysis.sweep import Sweep
from pqdse.report.charts.bars import area_charts, profile_charts, speedup_charts, throughput_charts
from pqdse.report.charts.canvas import Chart
from pqdse.report.charts.fronts import front_charts, published_chart
from pqdse.report.charts.unrolling import unrolling_charts
from pqdse.report.wording import unique_names
from pqdse.reproduce.published import published_points


def plan_charts(sweep: Sweep, ranking: Ranking, pareto: ParetoSettings, published: bool) -> list[Chart]:
    # Summed operations were asked for by name, so a limit on figures drops them last.
    fronts = sorted(ranking.fronts, key=lambda front: front.key["operation"] != pareto.combined_operation)
    on_fronts = {design for front in fronts for design in front.members["design_id"]}
    overlaid = (published_chart(front, published_points(front.key, pareto)) for front in fronts if published)
    charts = [
        *front_charts(fronts),
        *filter(None, overlaid),
        *throughput_charts(fronts),
        *unrolling_charts(ranking.results),
        *speedup_charts(ranking.results, on_fronts),
        *area_charts(sweep.area_breakdown, fronts),
        *profile_charts(sweep.profile, ranking.results, on_fronts),
    ]
    names = unique_names(chart.name for chart in charts)
    return [replace(chart, name=name) for chart, name in zip(charts, names, strict=True)]
