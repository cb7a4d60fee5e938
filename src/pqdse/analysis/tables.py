"""CSV in and out: integers stay integers, text stays text, and unknown is an empty cell."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pqdse.columns import COLUMNS
from pqdse.errors import InputError
from pqdse.files import replacing

DTYPES: dict[str, Any] = {"int": "Int64", "float": "float64", "bool": "boolean", "text": "string"}
SIGNIFICANT_DIGITS = 9

# Columns of the long-form tables and of comparison.csv, which the registry does not describe.
_OTHER_KINDS = dict.fromkeys(
    "block role module group kernel critical_path log report picture sweep label table metric design note "
    "objectives conclusion verdict evidence".split(),
    "text",
)
_INTEGER = re.compile(r"0|-?[1-9]\d{0,17}")
_DECIMAL = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?(e[-+]\d\d+)?")
# A spreadsheet runs a cell that starts with one of these; a leading quote makes it text.
_FORMULA = re.compile(r"'*[-=+@\t\r]")
_BOOLEANS = {"true": True, "false": False}


def known(value: Any) -> bool:
    return not (value is None or value is pd.NA or value == "" or value != value)


def rounded(value: float) -> float:
    """The number as a table holds it."""
    return float(f"{value:.{SIGNIFICANT_DIGITS}g}")


def numbers(frame: pd.DataFrame, column: str) -> "np.ndarray[Any, np.dtype[np.float64]]":
    """A column as floats: NaN where it is unknown, or absent from the table."""
    if column not in frame:
        return np.full(len(frame), np.nan)
    return frame[column].to_numpy(dtype="float64", na_value=np.nan)


def cells_of(frame: pd.DataFrame, column: str) -> list[Any]:
    """A column's plain Python values, with None for unknown."""
    values = frame[column].to_numpy(dtype=object, na_value=None).tolist()  # type: ignore[call-overload]
    return [None if value == "" else value for value in values]


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows of plain Python values, with None for unknown."""
    names = list(map(str, frame.columns))
    return [
        dict(zip(names, row, strict=True)) for row in zip(*(cells_of(frame, n) for n in names), strict=True)
    ]


def _declared_kind(name: str) -> str | None:
    return COLUMNS[name].kind if name in COLUMNS else _OTHER_KINDS.get(name)


def _kind_of(values: Sequence[Any], declared: str | None) -> str:
    present = [value for value in values if value is not None]
    if declared == "int" and any(value != int(value) for value in present):
        return "float"
    if declared:
        return declared
    for kind, types in (("bool", bool | np.bool_), ("int", int | np.integer), ("float", int | float)):
        if all(isinstance(value, types) for value in present):
            return kind if present else "float"
    return "text"


def _series(name: str, values: Sequence[Any]) -> "pd.Series[Any]":
    kind = _kind_of(values, _declared_kind(name))
    if kind == "text":
        values = [None if value is None else plain_text(value) for value in values]
    return pd.Series(values, dtype=DTYPES[kind])


def frame_of(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> pd.DataFrame:
    """A table with nullable types. Without `columns`, they come in order of first appearance."""
    rows = list(rows)
    names = columns if columns is not None else list(dict.fromkeys(name for row in rows for name in row))
    cells = {name: [value if known(value := row.get(name)) else None for row in rows] for name in names}
    return pd.DataFrame({name: _series(name, values) for name, values in cells.items()})


def stacked(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Tables one below the other, whatever columns each has."""
    names: list[str] = []
    for frame in frames:
        # A new column goes after the one that it follows in its own table.
        position = 0
        for name in frame.columns:
            if name not in names:
                names.insert(position, name)
            position = names.index(name) + 1
    return frame_of((row for frame in frames for row in records(frame)), names)


def plain_text(value: Any) -> str:
    if not known(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float):
        return repr(rounded(value)) if math.isfinite(value) else ""
    return str(value)


def table_text(frame: pd.DataFrame) -> str:
    def cell(value: Any) -> str:
        if isinstance(value, str):
            return f"'{value}" if _FORMULA.match(value) else value
        return "" if value is None else plain_text(value)

    columns = [[cell(value) for value in [name, *cells_of(frame, name)]] for name in frame.columns]
    lines = []
    for row in zip(*columns, strict=True):
        # The csv module quotes only the line ends that it writes itself, so let it write both.
        line = io.StringIO()
        csv.writer(line, lineterminator="\r\n").writerow(row)
        lines.append(line.getvalue()[:-2] + "\n")
    return "".join(lines)


def replace_file(path: Path, content: str | bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def write_table(frame: pd.DataFrame, path: Path) -> None:
    replace_file(Path(path), table_text(frame))


def _unquoted(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guessed_kind(cells: Sequence[str]) -> str:
    present = set(cells) - {""}
    if all(cell.lower() in _BOOLEANS for cell in present):
        return "bool" if present else "float"
    if all(map(_INTEGER.fullmatch, present)):
        return "int"
    return "float" if all(map(_DECIMAL.fullmatch, present)) else "text"


def _parsed(cell: str, kind: str) -> Any:
    if kind == "text":
        return _unquoted(cell)
    if kind == "bool":
        return _BOOLEANS[cell.strip().lower()]
    if kind == "int" and _INTEGER.fullmatch(cell):
        return int(cell)
    if not math.isfinite(number := float(cell)):
        raise ValueError(cell)
    return number


def _read_rows(path: Path) -> tuple[list[list[str]], str]:
    try:
        content = path.read_bytes()
        text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        delimiter = max(",;\t", key=text.partition("\n")[0].count)
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
        return [row for row in reader if row], delimiter
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (UnicodeDecodeError, csv.Error) as error:
        raise InputError(f"{path} is not a UTF-8 CSV file: {error}") from None


def read_table(path: Path) -> pd.DataFrame:
    """Also reads a table that a spreadsheet has saved again: a BOM, CRLF, TRUE, semicolons."""
    rows, delimiter = _read_rows(Path(path))
    header, body = (rows[0], rows[1:]) if rows else ([], [])
    for number, row in enumerate(body, start=2):
        if len(row) != len(header):
            raise InputError(f"{path}: row {number} has {len(row)} cells, but the header has {len(header)}")
    columns = {}
    for index, name in enumerate(map(_unquoted, header)):
        cells = [row[index] for row in body]
        numeric = [cell.replace(",", ".") for cell in cells] if delimiter == ";" else cells
        kind = _declared_kind(name) or _guessed_kind(numeric)
        values = []
        for number, cell in enumerate(cells if kind == "text" else numeric, start=2):
            try:
                values.append(_parsed(cell, kind) if cell else None)
            except (KeyError, ValueError):
                wanted = "true or false" if kind == "bool" else "a number"
                raise InputError(f"{path}: row {number}: {name} is '{cell}', not {wanted}") from None
        columns[name] = _series(name, values)
    return pd.DataFrame(columns)
