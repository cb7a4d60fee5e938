"""The tools' own files behind a result folder. They may have been cleaned away."""

import os
import re
from pathlib import Path

_MOST_BYTES = 6000
_MOST_LINES = 16
_TIMING_LINES = re.compile(r"^\s*(Startpoint|Endpoint):|slack \(")
_AREA_LINES = re.compile(r"(Chip|Design) area|^\s*\d+\s+(LUT\d|FD[A-Z]E|DSP48\w+|RAM\w+)\s*$")
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def job_file(folder: Path, relative: str | None, folders: bool = False) -> Path | None:
    """The file that a table names, if it exists under the sweep's `--out` folder.

    Tables get passed around and pages get published, so a table cannot pull in a file from elsewhere.
    """
    if not relative:
        return None
    folder = Path(os.path.abspath(folder))
    path = Path(os.path.normpath(folder / relative))
    found = os.path.isfile(path) or (folders and os.path.isdir(path))
    return path if found and path.is_relative_to(folder.parent) else None


def report_excerpt(path: Path, timing: bool) -> list[str]:
    """The lines of a tool's report that state its totals."""
    text = path.read_text(errors="replace")
    if timing:
        return [line.strip() for line in text.splitlines() if _TIMING_LINES.search(line)][:3]
    # Yosys prints each module and then the whole design, each under such a heading.
    totals = text.rpartition("\n=== ")[2].splitlines()
    return [line.strip() for line in totals if _AREA_LINES.search(line)][-_MOST_LINES:]


def last_lines(path: Path, count: int) -> str:
    with path.open("rb") as file:
        start = file.seek(max(0, path.stat().st_size - _MOST_BYTES))
        lines = _COLOUR_CODES.sub("", file.read().decode(errors="replace")).splitlines()
    return "\n".join(lines[1 if start else 0 :][-count:])
