"""The methods say what a folder knows, and nothing more."""

import subprocess

import pytest

import pqdse
from pqdse.base.paths import data_root
from pqdse.results.analysis.folder import ResultFolder
from pqdse.results.analysis.tables import frame_of
from pqdse.results.analysis.versions import tool_versions
from pqdse.results.report.methods.files import methods_files, methods_paragraphs
from pqdse.results.report.methods.references import built_in_references, cite_key
from pqdse.results.report.points import known_points

TOOLS = {
    "yosys": "yosys 0.69 (ed1d)",
    "nextpnr": "nextpnr 0.11.1.0.post826 (ab)",
    "vivado": "vivado v2023.2 (64-bit) (cd)",
}
BLOCK = {"design_id": "a", "variant": "fifo", "core.name": "cv32e40x", "status": "ok", "scope": "units"}
TIMED = {"accel_luts": 40, "accel_fmax_mhz": 200.0, "timing_method": "search", "effort": "route"}


def text_of(sweep):
    return methods_files(methods_paragraphs(sweep), [])["methods.md"]


def methods_of(**row):
    return text_of(ResultFolder("s", frame_of([BLOCK | row]), manifest={"tools": TOOLS}))


def test_an_old_folder_claims_only_what_it_recorded():
    text = text_of(pqdse.load(data_root() / "tests/compatibility/format1-energy"))
    for fact in (
        "Verilator 5.052",
        "at `-O2`",
        "tt_025C_1v80",
        "with or without clock gating",
        "global routing",
    ):
        assert fact in text
    assert "Glitches are not counted" in text and "is not known for this run" in text
    assert "-march" not in text and "0.0.1" not in text


def test_each_fpga_back_end_has_its_own_words():
    routed = methods_of(**TIMED, target="ecp5", backend="nextpnr", lut_inputs=4, part="LFE5U-25F-6")
    assert "4-input LUTs, and nextpnr 0.11.1 [2] placed and routed it" in routed and "LFE5U-25F-6" in routed
    vendor = methods_of(**TIMED | {"effort": "synth"}, target="xc7", backend="vivado")
    assert "Vivado 2023.2 [1] mapped" in vendor and "before placement" in vendor and "Yosys" not in vendor
    mapped = methods_of(accel_luts=40, target="xc7", backend="yosys", effort="synth", timing_method="assumed")
    assert "Nothing was placed or timed" in mapped and "nextpnr" not in mapped
    # With no workload there is no core, compiler or RAM to speak of.
    for word in ("cv32e40x", "compiled", "Cycles", "main RAM"):
        assert word not in routed + vendor + mapped


@pytest.mark.parametrize(
    ("tool", "identity", "version"),
    [
        ("gcc", "riscv64-unknown-elf-gcc (12.2.0-14+11+b1) 12.2.0 (0123abcd)", "12.2.0"),
        ("verilator", "Verilator 5.020 2024-01-01 rev (Debian 5.020-1) (0123abcd)", "5.020"),
        ("yosys", "Yosys 0.38+92 (git sha1 84116c9a3, clang++ 14.0.0) (0123abcd)", "0.38+92"),
        ("openroad", "openroad v2.0-17598-ga008522d8 (0123abcd)", "2.0-17598-ga008522d8"),
        ("openroad", "openroad 26Q1-512-g1a2b3c (0123abcd)", "26Q1-512-g1a2b3c"),
    ],
)
def test_versions_of_users_tools(tool, identity, version):
    assert tool_versions({tool: identity}) == {tool: version}


def test_the_managed_openroad_is_the_build_that_is_named(graph, tmp_path):
    toolbox = graph.toolbox
    toolbox.ensure(["openroad"])
    (tmp_path / "ask.tcl").write_text('puts "OpenSTA [sta::version] at [string range [sta::git_sha1] 0 6]"')
    command = [*toolbox.command("openroad"), "-exit", tmp_path / "ask.tcl"]
    said = subprocess.check_output(command, env=toolbox.environment("openroad"), text=True, timeout=120)
    assert tool_versions({"openroad": toolbox.identity("openroad")})["openroad"].endswith(
        said.splitlines()[-1]
    )


def test_every_built_in_point_has_a_full_reference():
    assert {cite_key(point) for point in known_points({})} <= built_in_references().keys()
