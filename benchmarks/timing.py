"""Times one pqdse command."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float


def timed_pqdse(*arguments: str | Path, quiet: bool = False) -> Cost:
    """CPU time covers every process that the command started."""
    start = time.monotonic()
    command = [sys.executable, "-m", "pqdse", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL if quiet else sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"pqdse {arguments[0]} exited with {os.waitstatus_to_exitcode(status)}")
    return Cost(time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def fresh_folder() -> Path:
    """The command line's one argument, which must not hold earlier work."""
    if len(sys.argv) != 2 or Path(sys.argv[1]).exists():
        raise SystemExit(f"usage: {sys.argv[0]} NEW_FOLDER")
    Path(sys.argv[1]).mkdir(parents=True)
    return Path(sys.argv[1])
