"""The tools' own files behind a result folder. They may have been cleaned away."""

import os
import re
from pathlib import Path

_MOST_BYTES = 6000
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def job_file(folder: Path, relative: str | None) -> Path | None:
    """The file that a table names, if it exists under the sweep's `--out` folder.

    Tables get passed around and pages get published, so a table cannot pull in a file from elsewhere.
    """
    if not relative:
        return None
    folder = Path(os.path.abspath(folder))
    path = Path(os.path.normpath(folder / relative))
    return path if path.is_relative_to(folder.parent) and os.path.isfile(path) else None


def last_lines(path: Path, count: int) -> str:
    with path.open("rb") as file:
        start = file.seek(max(0, path.stat().st_size - _MOST_BYTES))
        lines = _COLOUR_CODES.sub("", file.read().decode(errors="replace")).splitlines()
    return "\n".join(lines[1 if start else 0 :][-count:])
