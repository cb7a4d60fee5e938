"""A result folder in memory, alone or with others laid over it."""

import itertools
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from pqdse.base.errors import InputError
from pqdse.model.core import DEFAULT_CORE
from pqdse.model.pareto import ParetoSettings, validated
from pqdse.results.analysis.added import with_added
from pqdse.results.analysis.fronts import FLAGS
from pqdse.results.analysis.groups import METHOD, WORK, distinct_keys, first_of_each
from pqdse.results.analysis.tables import frame_of, read_table, stacked

FORMAT = 1
_NEEDED = ("design_id", "variant", "workload", "operation", "status")
_TABLES = ("results", "blocks", "area_breakdown", "profile", "leakage", "leaky_nets")
_IDENTITY = ("design_id", "implementation", *WORK, *METHOD)
_JOINED = ("tools", "technologies", "published", "versions", "cores", "compiler_flags", "accelerators")
_FIGURES = ("status", "cycles", "code_bytes", "area_um2", "luts", "clock_mhz", "energy_uj", "leakage_t")


@dataclass(frozen=True, eq=False)
class ResultFolder:
    """The merged tables of one or more sweeps. With several, each table has a `sweep` column."""

    name: str
    results: pd.DataFrame
    blocks: pd.DataFrame = field(default_factory=pd.DataFrame)
    area_breakdown: pd.DataFrame = field(default_factory=pd.DataFrame)
    profile: pd.DataFrame = field(default_factory=pd.DataFrame)
    manifest: dict[str, Any] = field(default_factory=dict)
    folders: dict[str, Path] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    leakage: pd.DataFrame = field(default_factory=pd.DataFrame)
    leaky_nets: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def pareto_settings(self) -> ParetoSettings:
        return validated(ParetoSettings, self.manifest.get("pareto") or {}, "manifest.json: pareto.")

    def folder_of(self, row: dict[str, Any]) -> Path:
        """Where the paths in a row of these tables start from."""
        name = row.get("sweep") or ""
        inside = (folder for own, folder in self.folders.items() if name.startswith(f"{own}: "))
        return self.folders.get(name) or next(inside, next(iter(self.folders.values())))

    def _optional(self, name: str) -> pd.DataFrame:
        path = self.folder_of({}) / f"{name}.csv"
        return read_table(path) if path.is_file() else pd.DataFrame()

    @property
    def comparison(self) -> pd.DataFrame:
        """Published beside measured figures; empty unless `pqdse reproduce` wrote the folder."""
        return self._optional("comparison")

    @property
    def conclusions(self) -> pd.DataFrame:
        return self._optional("conclusions")

    def __repr__(self) -> str:
        return f"<Sweep {self.name}: {self.results['design_id'].nunique()} designs, {len(self.results)} rows>"


def result_folder(path: Path) -> Path:
    """Takes the folder or its results.csv."""
    folder = path.parent if path.name == "results.csv" else path
    if (folder / "results.csv").is_file():
        return folder
    inside = sorted(str(table.parent) for table in folder.glob("*/results.csv"))
    hint = f"name one of {', '.join(inside)}" if inside else "name a folder that 'pqdse run' wrote"
    raise InputError(f"there is no results.csv in {folder}: {hint}")


def sweeps_under(out: Path) -> list[Path]:
    """The result folders under `--out`, the latest first."""
    tables = sorted([*out.glob("*/results.csv"), *out.glob("results.csv")], key=lambda t: -t.stat().st_mtime)
    if not tables:
        raise InputError(f"there is no sweep under {out}: run 'pqdse run' first, or name a result folder")
    return [table.parent for table in tables]


def named_folder(typed: Path, out: Path) -> Path:
    """A result folder, given by its path or by its name under `--out`."""
    return result_folder(out / typed if not typed.exists() and (out / typed).exists() else typed)


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / "manifest.json"
    try:
        manifest = json.loads(path.read_bytes()) if path.is_file() else {}
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {error}") from None
    if not isinstance(manifest, dict) or manifest.get("format", FORMAT) != FORMAT:
        raise InputError(f"{path} is not in format {FORMAT}, the one that this version of pqdse reads")
    return manifest


def _check_ids(tables: dict[str, pd.DataFrame], folder: Path) -> None:
    """A spreadsheet turns the id 12345678e2 into 1234567800, which only the other tables can show up."""
    pairs = {name: set(distinct_keys(table, ("variant", "design_id"))[1]) for name, table in tables.items()}
    for name, other in itertools.permutations(pairs, 2):
        strays = dict(pairs[other] - pairs[name])
        for variant, found in sorted(pairs[name] - pairs[other], key=str):
            if (found or "").isdigit() and "e" in (strays.get(variant) or ""):
                raise InputError(
                    f"{folder / name}.csv: the design_id of {variant} is {found}, but {other}.csv has "
                    f"{strays[variant]}: a spreadsheet has taken it for a number. Put the id back."
                )


def _with_core_name(results: pd.DataFrame) -> pd.DataFrame:
    """A table with the core's settings but not its name is from when there was only one."""
    if "core.bitmanip" in results and "core.name" not in results:
        names = pd.Series(DEFAULT_CORE, index=results.index, dtype="string")
        results.insert(list(results.columns).index("core.bitmanip"), "core.name", names)
    return results


def _compact(table: pd.DataFrame) -> pd.DataFrame:
    """A third of the columns are usually empty, so they share one array. pandas copies it on a write."""
    empties: dict[Any, pd.Series[Any]] = {}
    columns = {
        name: empties.setdefault(cells.dtype, cells) if cells.isna().all() else cells
        for name, cells in table.items()
    }
    return pd.DataFrame(columns, copy=False)


def _load_one(path: Path) -> ResultFolder:
    folder = result_folder(path)
    manifest = read_manifest(folder)
    paths = {name: folder / f"{name}.csv" for name in _TABLES}
    tables = {
        name: _compact(read_table(file)) if file.is_file() else frame_of([]) for name, file in paths.items()
    }
    if missing := [column for column in _NEEDED if column not in tables["results"]]:
        raise InputError(f"{paths['results']} lacks these columns: {', '.join(missing)}")
    for column in ("design_id", "status"):
        if tables["results"][column].isna().any():
            raise InputError(f"{paths['results']} has a row with no {column}, such as a total: remove it")
    _check_ids(tables, folder)
    tables["results"] = with_added(_with_core_name(tables["results"]), tables["area_breakdown"])
    name = str(manifest.get("name") or folder.resolve().name)
    notes = tuple(map(str, manifest.get("notes") or ()))
    return ResultFolder(name, **tables, manifest=manifest, folders={name: folder}, notes=notes)


def _tool_differences(sweeps: dict[str, ResultFolder]) -> list[str]:
    versions: dict[str, dict[str, str]] = {}
    for name, sweep in sweeps.items():
        for tool, version in (sweep.manifest.get("tools") or {}).items():
            versions.setdefault(tool, {}).setdefault(str(version), name)
    return [
        f"The sweeps used different versions of {tool}: "
        + ", ".join(f"{version} in {name}" for version, name in users.items())
        for tool, users in versions.items()
        if len(users) > 1
    ]


def rebased(relative: str, origin: Path, destination: Path) -> str:
    """A path that starts from one result folder, as seen from another."""
    return Path(os.path.relpath(origin / relative, destination)).as_posix()


def _joint_manifest(sweeps: dict[str, ResultFolder]) -> dict[str, Any]:
    """The first sweep's settings, with the tools, technologies and jobs of all."""
    first = next(iter(sweeps.values()))
    joint: dict[str, dict[str, Any]] = {key: {} for key in (*_JOINED, "jobs", "config")}
    for name, sweep in reversed(sweeps.items()):
        joint["config"][name] = sweep.manifest.get("config")
        for key in _JOINED:
            joint[key] |= sweep.manifest.get(key) or {}
        for design, folders in (sweep.manifest.get("jobs") or {}).items():
            moved = {
                k: rebased(path, sweep.folder_of({}), first.folder_of({})) for k, path in folders.items()
            }
            joint["jobs"].setdefault(design, {}).update(moved)
    return first.manifest | joint | {"sweeps": list(sweeps)}


def _tagged(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """A folder that is itself an overlay keeps its rows apart."""
    return table.assign(sweep=name + ": " + table["sweep"] if "sweep" in table else name)


def load_results(folder: Path, overlays: Sequence[Path] = ()) -> ResultFolder:
    """A row that several sweeps measured alike counts once; one that differs is kept from each."""
    first = _load_one(Path(folder))
    if not overlays:
        return first
    sweeps = {first.name: first}
    for sweep in (_load_one(Path(overlay)) for overlay in overlays):
        sweeps[sweep.name if sweep.name not in sweeps else f"{sweep.name} {len(sweeps) + 1}"] = sweep
    tables = {
        table: stacked([_tagged(getattr(sweep, table), name) for name, sweep in sweeps.items()])
        for table in _TABLES
    }
    results = tables["results"].assign(**dict.fromkeys([*FLAGS, "tied_with"]))  # they need ranking afresh
    tables["results"] = first_of_each(results, _IDENTITY + _FIGURES).reset_index(drop=True)
    notes = [note for sweep in sweeps.values() for note in sweep.notes] + _tool_differences(sweeps)
    folders = {name: sweep.folder_of({}) for name, sweep in sweeps.items()}
    name = " + ".join(sweeps)
    return ResultFolder(
        name, **tables, manifest=_joint_manifest(sweeps), folders=folders, notes=tuple(dict.fromkeys(notes))
    )
