"""Which designs the terminal shows."""

import pandas as pd
from rich.console import Console

from pqdse.results.analysis.fronts import rank
from pqdse.results.report.terminal import print_ranking


def shown(count, **last):
    """Design 0 beats all others. The last is the user's own."""
    rows = [
        {"design_id": f"id{n}", "variant": f"unit<{n}>", "accelerators": "keccak", "core.name": "ibex"}
        | {"workload": "w", "operation": "op", "status": "ok", "cycles": 100 + n, "code_bytes": 10 + n}
        for n in range(count)
    ]
    rows[-1] |= last
    console = Console(record=True, width=120)
    print_ranking(rank(pd.DataFrame(rows).convert_dtypes()), console)
    text = console.export_text()
    return [n for n in range(count) if f"unit<{n}>" in text], text


def test_a_small_sweep_is_shown_whole_with_its_front_first():
    designs, text = shown(5)
    assert designs == [0, 1, 2, 3, 4]
    assert text.index("unit<0>") < text.index("off the front") < text.index("unit<1>")


def test_a_large_sweep_shows_its_front_and_the_users_own():
    assert shown(60)[0] == [0]
    assert shown(60, accelerators="keccak+mine")[0] == [0, 59]
    assert shown(60, **{"core.name": "mine"})[0] == [0, 59]


def test_a_pruned_design_of_the_users_own_is_named():
    assert (
        "unit<59> is pruned: too big" in shown(60, accelerators="mine", status="pruned", reason="too big")[1]
    )


def test_a_name_that_wraps_stays_indented_under_its_operation():
    lines = shown(1, variant="long name " * 30)[1].splitlines()
    assert len(wrapped := [line for line in lines if "long name" in line]) > 1
    assert all(line.startswith(" ") for line in wrapped)
