"""Tells which module is the top one."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from pqdse.base.spelling import listing
from pqdse.catalog.hdl.outline import outline
from pqdse.catalog.hdl.pool import Pool
from pqdse.catalog.hdl.source_list import place_of

MOST_NAMED = 12
# Beside a hierarchy that holds this share of all the text, other unused modules are leftovers.
DOMINANT_SHARE = 0.9


def require_plain_name(top: str) -> None:
    """The top's name goes into file names, Makefiles and Tcl. Raises `ValueError`."""
    if not re.fullmatch(r"[A-Za-z_]\w*", top, re.ASCII):
        raise ValueError(
            f"'{top}' cannot be the top module: its name may hold only letters, digits and _, "
            "and no digit first. The modules below it can have any name."
        )


def find_top(pool: Pool, named_after: Sequence[str] = ()) -> tuple[str, str]:
    """The top module, and why. `named_after` holds names that the user typed. Raises `ValueError`."""
    candidates = {unit.name.lower(): unit.name for unit in pool.units() if unit.can_be_top}
    if not candidates:
        raise ValueError("these files hold no module or entity with ports.")
    below: dict[str, set[str]] = defaultdict(set)
    sizes: Counter[str] = Counter()
    by_name = defaultdict(list)
    for file in pool.given:
        by_name[place_of(file).name].append(file)
    for file in pool.given:
        found = outline(file)
        for unit in (unit for unit in found.units if unit.name.lower() in candidates):
            # What a file's only module reaches through a macro or an include is below it too.
            included = (each for name in found.includes for each in by_name[Path(name).name])
            needs = found.needs.union(*(outline(each).needs for each in included))
            own = needs if len(found.units) == 1 else unit.needs
            below[unit.name.lower()] |= {name.lower() for name in own} & candidates.keys()
            sizes[unit.name.lower()] += unit.size
    used = {name for user, names in below.items() for name in names - {user}}
    roots = [name for name in candidates if name not in used]
    if len(roots) == 1:
        return candidates[roots[0]], "no other module uses it"
    if len(named := {name.lower() for name in named_after} & candidates.keys()) == 1:
        return candidates[named.pop()], "it has the name of what you gave"

    def share(root: str) -> float:
        reached = [root]
        for name in reached:
            reached += below[name].difference(reached)
        return sum(sizes[name] for name in reached) / sizes.total()

    if len(dominant := [root for root in roots if share(root) >= DOMINANT_SHARE]) == 1:
        return candidates[dominant[0]], "nearly all of the code is below it"
    names = [candidates[name] for name in sorted(roots or candidates, key=share, reverse=True)]
    more = f" and {len(names) - MOST_NAMED} more" * (len(names) > MOST_NAMED)
    raise ValueError(f"the top module could be {listing(names[:MOST_NAMED])}{more}. Name it with --top.")
