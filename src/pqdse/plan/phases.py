"""A sweep as a series of plans. Each is fixed before it runs; only a later one may look at results."""

from collections.abc import Iterator

from pqdse.plan.planner import Planner
from pqdse.plan.record import Plan


def phases(planner: Planner) -> Iterator[Plan]:
    """The caller runs each plan's jobs before it asks for the next. The last plan is `final`."""
    if planner.config.search:
        from pqdse.plan.search import search_phases

        yield from search_phases(planner, planner.config.search)
    elif planner.config.prune:
        from pqdse.plan.funnel import funnel_phases

        yield from funnel_phases(planner, planner.designs)
    else:
        yield planner.plan([planner.design(design) for design in planner.designs], final=True)
