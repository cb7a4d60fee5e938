"""Reads ACVP JSON, and the `name = value` files of NIST and the Keccak Team."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pqdse.check.cases import Vector
from pqdse.config.spelling import show, squash
from pqdse.errors import InputError
from pqdse.sources import read_text

FIELD = re.compile(r"([A-Za-z][\w ()]*?)\s*=\s*(.*)")
FORMATS = "pqdse reads ACVP JSON, and `name = value` files (.rsp, or the Keccak Team's KAT files)"


def read_vectors(path: Path) -> list[Vector]:
    text = read_text(path).replace("\u00a0", " ").replace("\ufeff", "")
    is_json = re.match(r"\s*(\{|\[\s*[{\]])", text)
    vectors = list(_acvp_vectors(path, text) if is_json else _response_vectors(path, text))
    if not vectors:
        raise InputError(f"{path}: holds no test cases. {FORMATS}.")
    return vectors


def _squashed(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {squash(name): value for name, value in fields.items()}


def _objects(path: Path, parent: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    items = parent.get(squash(key))
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(f"{path}: is not an ACVP vector set: it needs a list of objects named '{key}'.")
    return [_squashed(item) for item in items]


def _acvp_vectors(path: Path, text: str) -> Iterator[Vector]:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: is not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError(f"{path}: nests too deeply to be an ACVP vector set") from None
    # The ACVP server wraps a vector set in a list, after an object that holds only its version.
    parts = content if isinstance(content, list) else [content]
    for vector_set in _objects(path, {"sets": parts}, "sets"):
        if vector_set.keys() == {"acvversion"}:
            continue
        titles = (str(vector_set.get("algorithm") or path.stem),)
        for group in _objects(path, vector_set, "testGroups"):
            for number, test in enumerate(_objects(path, group, "tests"), 1):
                place = f"tcId {test.get('tcid', number)}"
                yield Vector(str(path), place, titles, vector_set | group | test)


def _response_vectors(path: Path, text: str) -> list[Vector]:
    """A case ends where one of its fields comes again, so blank lines carry no meaning."""
    comments: list[str] = []
    section: dict[str, Any] = {}
    vectors: list[Vector] = []
    fields: dict[str, Any] = {}
    seen: set[str] = set()
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        if line.startswith("#"):
            # Files may be joined end to end, so the latest comment is the first to be asked.
            comments.insert(0, line)
        elif line.startswith("[") and line.endswith("]"):
            seen.clear()
            if match := FIELD.fullmatch(line[1:-1].strip()):
                section[squash(match[1])] = match[2]
        elif match := FIELD.fullmatch(line):
            name = squash(match[1])
            if not seen or name in seen:
                seen.clear()
                fields = dict(section)
                vectors.append(Vector(str(path), f"line {number}", (*comments, path.stem), fields))
            seen.add(name)
            fields[name] = match[2]
        elif line:
            raise InputError(f"{path}:{number}: {show(line)} is not `name = value`. {FORMATS}.")
    return vectors
