"""The two steps after the jobs: `python -m pqdse.workflow merge|report DESK`."""

import sys
from pathlib import Path

from pqdse.plan.record import Plan
from pqdse.workflow.desk import Desk


def main(step: str, folder: str) -> None:
    desk = Desk(Path(folder))
    plan = Plan.read(desk.plan_file)
    if step == "merge":
        from pqdse.merge.folder import write_tables

        write_tables(plan, desk.store)
    else:
        from pqdse.report.build import build_report

        desk.notes_file.write_text("\n".join(build_report(plan.folder).notes), encoding="utf-8")
        desk.mark_written(plan)


if __name__ == "__main__":
    main(*sys.argv[1:])
