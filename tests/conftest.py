"""Fixtures that share one job store, so that each simulator is built once for the whole suite."""

import functools
import os
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from ruamel.yaml import YAML

from native_firmware import NativeFirmware
from pqdse.base import document
from pqdse.base.sources import write_sources
from pqdse.catalog.workloads import load_workloads
from pqdse.cli import main
from pqdse.engine.jobs.graph import JobGraph
from pqdse.engine.jobs.store import Store
from pqdse.engine.jobs.warm import tune_interpreter
from pqdse.engine.tools import pdk
from pqdse.engine.tools.toolbox import Toolbox
from pqdse.model.file_list import FileList
from pqdse.sweep.designs import resolve_design

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# No test may reach for the public download.
os.environ.setdefault("PQDSE_SKY130_URL", "file:///no-such-mirror")

# A shell's background job ignores Ctrl-C and hands that down, so the tests' own interrupts would be lost.
signal.signal(signal.SIGINT, signal.default_int_handler)

tune_interpreter()


class _RememberingYaml(YAML):
    """A run parses each built-in manifest once, but the suite would do so thousands of times."""

    parsed = {}

    def compose_all(self, text):
        if text not in self.parsed:
            self.parsed[text] = list(super().compose_all(text))
        return self.parsed[text]


document.YAML = _RememberingYaml


def _require(condition, reason):
    if not condition:
        (pytest.fail if os.environ.get("PQDSE_REQUIRE_DATA") else pytest.skip)(reason)


def _data_folder(variable):
    folder = os.environ.get(variable)
    _require(folder and Path(folder).is_dir(), f"{variable} does not name a folder")
    return Path(folder)


@pytest.fixture(scope="session")
def require():
    return _require


@pytest.fixture(scope="session")
def vectors_dir():
    return _data_folder("PQDSE_VECTORS_DIR")


@pytest.fixture(scope="session")
def sky130_dir():
    return _data_folder("PQDSE_SKY130_DIR")


@pytest.fixture
def forget_libraries():
    """A run looks for each library once."""
    pdk._fetched_pdk.cache_clear()
    yield
    pdk._fetched_pdk.cache_clear()


@pytest.fixture
def sky130_with(sky130_dir, forget_libraries, tmp_path, monkeypatch):
    """Makes PQDSE_SKY130_DIR a copy that holds only one file of extraction rules."""

    def keep(rules):
        (tmp_path / "sky130").mkdir()
        for file in sky130_dir.iterdir():
            if "rules" not in file.name or file.name == rules:
                (tmp_path / "sky130" / file.name).symlink_to(file)
        monkeypatch.setenv("PQDSE_SKY130_DIR", str(tmp_path / "sky130"))

    return keep


@pytest.fixture(scope="session")
def nangate45_dir():
    return _data_folder("PQDSE_NANGATE45_DIR")


@pytest.fixture(scope="session")
def work_dir(tmp_path_factory):
    if kept := os.environ.get("PQDSE_TEST_WORK"):
        return Path(kept).resolve()
    base = tmp_path_factory.getbasetemp()
    return (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shared work" / ".work"


@pytest.fixture(scope="session")
def graph(work_dir):
    return JobGraph(Store(work_dir), Toolbox())


@pytest.fixture(scope="session")
def make_design():
    return resolve_design


def _as_design(design):
    return resolve_design(design) if isinstance(design, dict) else design


@pytest.fixture(scope="session")
def measure(graph, catalog):
    from pqdse.model.records.simulation import CheckRecord
    from pqdse.sweep.simulation import plan_check

    def run(design, workload, samples=1, seed=1, **options):
        job = plan_check(graph, _as_design(design), catalog.resolve(workload, **options), samples, seed)
        return graph.run(job, CheckRecord)

    return run


@pytest.fixture(scope="session")
def lint(graph):
    from pqdse.stages.render.soc import render_soc

    def run(design):
        soc = render_soc(_as_design(design))
        graph.toolbox.ensure(["verilator"])
        with tempfile.TemporaryDirectory() as folder:
            write_sources(soc.files, Path(folder))
            flags = ["--lint-only", "-Wall", "--top-module", soc.top]
            result = subprocess.run(
                [*graph.toolbox.command("verilator"), *flags, *FileList.of(soc.files).arguments()],
                cwd=folder,
                env=graph.toolbox.environment("verilator"),
                capture_output=True,
                text=True,
                timeout=600,
            )
        assert result.returncode == 0, result.stderr

    return run


@pytest.fixture(scope="session")
def verify_vectors(graph, catalog):
    """Runs vector files, given as names in `vectors_dir` or as paths, and returns a `VerifySummary`."""
    from pqdse.stages.simulate.check.verify import VerifyRecord
    from pqdse.sweep.vectors.verify import plan_verify, summarise_verify

    def run(design, *files):
        paths = [f if isinstance(f, Path) else _data_folder("PQDSE_VECTORS_DIR") / f for f in files]
        plan = plan_verify(graph, _as_design(design), catalog, paths)
        for job in plan.jobs:
            graph.run(job, VerifyRecord)
        return summarise_verify(graph, plan)

    return run


@pytest.fixture(scope="session")
def catalog():
    return load_workloads()


@pytest.fixture(scope="session")
def native(graph, catalog, tmp_path_factory):
    @functools.cache
    def build(name, software="plain", flags=(), extra_c="", **options):
        workload, folder = catalog.resolve(name, **options), tmp_path_factory.mktemp(name)
        return NativeFirmware(graph.toolbox, folder, workload, software, flags, extra_c)

    return build


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs the command line in this process; returns its status and all that it printed."""
    monkeypatch.setenv("COLUMNS", "200")

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(list(map(str, arguments)))
        return stopped.value.code, "".join(capsys.readouterr())

    return run
