"""Running pqdse as a user would, and reading what it wrote."""

import csv
import subprocess
import sys

PQDSE = [sys.executable, "-m", "pqdse"]


def pqdse(*arguments, cwd=None, env=None, timeout=1500):
    return subprocess.run(
        [*PQDSE, *map(str, arguments)], cwd=cwd, env=env, capture_output=True, text=True, timeout=timeout
    )


def read_rows(path):
    with path.open(newline="", encoding="utf-8") as table:
        return list(csv.DictReader(table))
