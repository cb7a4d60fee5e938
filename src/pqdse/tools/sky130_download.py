"""The pinned download of the SkyWater sky130 high-density library (SkyWater PDK Authors, Apache-2.0)."""

import os
from contextlib import suppress
from pathlib import Path

from pqdse.errors import ToolError
from pqdse.tools.bundles import PINS_DIR
from pqdse.tools.digest import file_digest
from pqdse.tools.store import Report, fill_once, is_complete, tools_dir

COMMIT = "f306daae6c6b424d1064c5fbdcb125c19658bfcc"
SOURCE = f"siliconcompiler/lambdapdk at {COMMIT[:7]}"
DEFAULT_URL = f"https://raw.githubusercontent.com/siliconcompiler/lambdapdk/{COMMIT}/lambdapdk/sky130"
PINS_FILE = PINS_DIR / "sky130hd.txt"
SILENCE_LIMIT_S = 10
FILE_LIMIT_BYTES = 64 << 20


def folder() -> Path:
    return tools_dir() / f"sky130hd-{file_digest(PINS_FILE)[:12]}"


def is_present() -> bool:
    return is_complete(folder())


def base_url() -> str:
    return (os.environ.get("PQDSE_SKY130_URL") or DEFAULT_URL).rstrip("/")


def last_failure() -> str | None:
    """Why the last download from this address failed.

    It is kept until one succeeds, so that a repeated run neither waits on the network again nor changes
    technology unasked.
    """
    with suppress(OSError):
        url, _, reason = _failure_note().read_text("utf-8").partition("\n")
        if url == base_url() and reason:
            return reason
    return None


def download(report: Report | None = None) -> None:
    fill_once(folder(), "sky130hd", lambda _lock: _fetch_all(report), report)


def _failure_note() -> Path:
    return tools_dir() / "sky130hd.failure"


def _fetch_all(report: Report | None) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    pins = [line.split() for line in PINS_FILE.read_text().splitlines()]
    for number, (location, sha256) in enumerate(pins, start=1):
        file = folder() / Path(location).name
        if report:
            report(f"Downloading sky130hd: {file.name} ({number} of {len(pins)})")
        try:
            with urlopen(f"{base_url()}/{location}", timeout=SILENCE_LIMIT_S) as response:
                content = response.read(FILE_LIMIT_BYTES)
        except (OSError, HTTPException, ValueError) as error:
            raise _failure(f"{file.name}: {getattr(error, 'reason', error)}") from error
        file.write_bytes(content)
        if file_digest(file) != sha256:
            raise _failure(f"{file.name} does not have its pinned SHA-256")
    _failure_note().unlink(missing_ok=True)


def _failure(reason: str) -> ToolError:
    _failure_note().write_text(f"{base_url()}\n{reason}", "utf-8")
    return ToolError(
        f"Could not download sky130hd from {base_url()}: {reason}. Set PQDSE_SKY130_DIR or PDK_ROOT "
        "to a copy, or PQDSE_SKY130_URL to a mirror, or use the target nangate45."
    )
