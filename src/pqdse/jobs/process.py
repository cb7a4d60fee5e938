"""Running a program so that neither it nor its children can outlive their limits or their caller."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psutil

from pqdse.errors import ToolError, ToolTimeoutError

# Ends the group when its input closes without a word, which is what the caller's death looks like.
WATCHDOG = 'read -r _ || kill -s KILL -- "-$1"'
MEMORY_POLL_SECONDS = 0.5


def _tree(pid: int) -> list[psutil.Process]:
    try:
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    except psutil.Error:
        return []


def _resident_bytes(pid: int) -> int:
    total = 0
    for member in _tree(pid):
        with suppress(psutil.Error):
            total += member.memory_info().rss
    return total


def _end_tree(process: subprocess.Popen[bytes]) -> None:
    # Descendants that started a group of their own are found by ancestry.
    members = _tree(process.pid) if process.returncode is None else []
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    for member in members:
        with suppress(psutil.Error):
            member.kill()
    process.wait()


@contextmanager
def supervised(argv: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """A process whose whole tree ends with the block, or with this process, even on `kill -9`."""
    process = subprocess.Popen(argv, start_new_session=True, **options)
    watchdog = None
    try:
        watchdog = subprocess.Popen(
            ["/bin/sh", "-c", WATCHDOG, "sh", str(process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        yield process
    finally:
        _end_tree(process)
        if watchdog is not None:
            watchdog.communicate(b"done\n")


def run_limited(name: str, argv: Sequence[str], deadline: float, memory_bytes: float, **options: Any) -> int:
    """Runs a program to its end, or until `deadline` on the monotonic clock, and returns its status."""
    with supervised(argv, **options) as process:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return process.wait(MEMORY_POLL_SECONDS)
            if time.monotonic() > deadline:
                raise ToolTimeoutError(f"{name} was ended at the time limit (limits.job_minutes)")
            if _resident_bytes(process.pid) > memory_bytes:
                raise ToolError(f"{name} was ended at the memory limit (limits.job_memory_gb)")
