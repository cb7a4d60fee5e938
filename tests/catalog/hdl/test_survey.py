"""What pqdse makes of RTL that comes without a manifest."""

import pytest
import pythondata_cpu_cv32e40p
import pythondata_cpu_ibex
import pythondata_cpu_picorv32

from pqdse.base.errors import InputError
from pqdse.catalog.hdl.survey import survey
from pqdse.sweep.designs import resolve_design

IBEX, PICO = pythondata_cpu_ibex.data_location, pythondata_cpu_picorv32.data_location
DESIGN = {
    "rtl/a_top.sv": """`include "sizes.svh"
        module a_top import z_pkg::*; (input clk, input rst, input [`WIDTH-1:0] d, output [Out-1:0] q);
          leaf #(.W(Out)) u (.clk, .rst, .d(Out'(d + `BIAS)), .q);
        endmodule""",
    "rtl/leaf.v": """module leaf #(parameter W = (1)) (input clk, rst, input [W-1:0] d, output reg [W-1:0] q);
          always @(posedge clk) if (rst) q <= 0; else q <= d;
        endmodule""",
    "rtl/options.v": "`define BIAS 1",
    "rtl/z_pkg.sv": "package z_pkg; localparam Out = y_pkg::Base + 1; endpackage",
    "rtl/zz/y_pkg.sv": "package y_pkg; localparam Base = 4; endpackage",
    "inc/sizes.svh": "`ifndef WIDTH\n`define WIDTH 3\n`endif",
    "tb/bench.sv": "module bench; a_top u (); initial $finish; endmodule",
}
IN_ORDER = "rtl/options.v rtl/zz/y_pkg.sv rtl/z_pkg.sv rtl/leaf.v rtl/a_top.sv"
CORE = f"""CAPI=2:
name: me:lib:mine:1
filesets:
  rtl:
    depend: [me:lib:sizes]
    files: [{", ".join(IN_ORDER.split())}]
    file_type: systemVerilogSource
parameters:
  WIDTH: {{datatype: int, default: 7, paramtype: vlogdefine}}
targets:
  default: {{filesets: [rtl], parameters: [WIDTH], toplevel: a_top}}"""
SIZES_CORE = """CAPI=2:
name: me:lib:sizes:1
filesets: {inc: {files: [sizes.svh: {is_include_file: true}], file_type: systemVerilogSource}}
targets: {default: {filesets: [inc]}}"""
LISTS = {
    "sim/all.f": "// All\n+incdir+../inc+../nowhere +define+WIDTH=7+X -timescale 1ns/1ps\n"
    '-f "in ner.f"\n../tb/*.sv',
    "sim/in ner.f": "\ufeff# As Windows saves it\r\n" + "".join(f"..\\{n}\r\n" for n in IN_ORDER.split()),
    "variables.f": "-I${HOME_OF_IT}/inc -DWIDTH=7 -y $(HOME_OF_IT)/rtl -v rtl/zz/y_pkg.sv\n"
    "rtl/options.v /* two on a line */ $HOME_OF_IT/rtl/a_top.sv",
    "mine.core": CORE,
    "inc/sizes.core": SIZES_CORE,
}


@pytest.fixture
def tree(tmp_path, monkeypatch):
    home = tmp_path / "design"

    def write(files):
        for name, text in files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(f"{text}\n".encode())
        monkeypatch.chdir(home)
        monkeypatch.setenv("HOME_OF_IT", str(home))
        return home

    return write


def widths(found):
    return {port.name: port.width for port in found.ports}


@pytest.mark.parametrize(
    "names, width",
    [
        (["."], 3),
        (["**/*.*v*"], 3),
        (list(DESIGN), 3),
        (["sim/all.f"], 7),
        (["variables.f"], 7),
        (["mine.core"], 7),
    ],
)
def test_every_way_to_name_the_files_gives_the_same_design(tree, names, width):
    tree(DESIGN | LISTS)
    found = survey(names)
    assert (found.top, widths(found)) == ("a_top", {"clk": 1, "rst": 1, "d": width, "q": 5})
    order = [file.name for file in found.sources.ordered]
    assert sorted(order) == ["a_top.sv", "leaf.v", "options.v", "y_pkg.sv", "z_pkg.sv"]
    assert (
        order.index("y_pkg.sv") < order.index("z_pkg.sv") < order.index("a_top.sv") > order.index("options.v")
    )


@pytest.mark.parametrize("sources, width", [("[rtl, inc]", 3), ("['rtl/**/*v', inc]", 3), ("sim/all.f", 7)])
def test_a_manifest_takes_them_too(tree, sources, width):
    home = tree(DESIGN | LISTS | {"accelerator.yaml": f"name: mine\nrtl: {{top: a_top, sources: {sources}}}"})
    (unit,) = resolve_design({"mine": {}}, [home]).units
    assert [file.name for file in unit.rtl if not file.listed] == ["inc/sizes.svh"]
    assert not any("bench" in file.name for file in unit.rtl)
    assert ("`define WIDTH 7" in unit.rtl[0].text) == (width == 7)


def test_a_manifests_macro_wins_over_a_lists(tree):
    rtl = "{top: a_top, sources: sim/all.f, defines: {WIDTH: 9, X: false}}"
    home = tree(DESIGN | LISTS | {"accelerator.yaml": f"name: mine\nrtl: {rtl}"})
    assert resolve_design({"mine": {}}, [home]).units[0].rtl[0].text == "`define WIDTH 9\n"


OTHER = "module {} (input a, output y); assign y = {}a; endmodule"


@pytest.mark.parametrize("name", ["leaf$1", "\\t.leaf", "\\$paramod\\leaf\\W=s32'0101"])
def test_modules_are_found_by_the_names_that_generators_write(tree, name):
    top = f"module t (input a, output y); {name} \\U$1 (a, y); endmodule"
    tree({"a.v": top, "b.v": OTHER.format(name, "~"), "c.v": OTHER.format(f"{name}0", "")})
    assert [file.name for file in survey(["."], "t").sources.ordered] == ["a.v", "b.v"]
    assert survey(["a.v", "b.v"]).top == "t"


@pytest.mark.parametrize(
    "files, names, message",
    [
        ({"a.f": "\nx.v"}, ["a.f"], r"a.f:2: there is no file .*x.v"),
        ({"a.f": "-f b.f", "b.f": "-f a.f"}, ["a.f"], "b.f:1: .*a.f includes itself"),
        ({"a.f": "$NOT_SET_ANYWHERE/x.v"}, ["a.f"], "variable NOT_SET_ANYWHERE"),
        ({"a.f": "-f"}, ["a.f"], "-f needs a value"),
        ({"a.txt": ""}, ["*.v"], "holds no Verilog"),
        ({"mine.core": CORE}, ["mine.core"], "finds no core .*FUSESOC_CORES"),
        ({"a.core": "name: x"}, ["a.core"], "FuseSoC cannot read it"),
        ({"x.v": OTHER.format("p", "") + "\n" + OTHER.format("q", "~")}, ["x.v"], "could be q, p. .*--top"),
        ({"a/m.v": OTHER.format("m", ""), "b/m.v": OTHER.format("m", "~")}, ["."], "m is in both"),
        (
            {"t.v": "module t (input a); gone u (a); endmodule"},
            ["t.v"],
            "t needs gone, which no file declares",
        ),
        ({"t.v": OTHER.format("t$1", "")}, ["t.v"], r"'t\$1' cannot be the top module: its name"),
        ({"t.v": OTHER.format("\\t.u", "")}, ["t.v"], "'t.u' cannot be the top module: its name"),
        ({"t.v": "module t; endmodule"}, ["t.v"], "no module or entity with ports"),
    ],
)
def test_what_cannot_be_told_gets_one_message(tree, files, names, message):
    tree(files)
    with pytest.raises(InputError, match=message):
        survey(names)


FLOP = """module flop (input c, r, d, output reg q);
  always @(posedge c, posedge r) if (r) q <= 0; else q <= d;
endmodule"""
AT_EDGE = "localparam P = 1; reg [1:0] r; always @(posedge ck) "


@pytest.mark.parametrize(
    "ports, body, clock, reset",
    [
        ("tick, go", "flop u (tick, ~go, d, q);", "tick", ("go", False)),
        ("en, CLK, rst_n", "wire g = CLK & en; flop u (g, rst_n, d, q);", "CLK", ("rst_n", True)),
        ("clk_en, clk, r", "flop u (clk_en & clk, r, d, q);", "clk", ("r", True)),
        ("ck, RSTB", "reg r; always @(posedge ck) if (RSTB) r <= d; else r <= 0;", "ck", ("RSTB", False)),
        ("ck, reset", "reg r; always @(posedge ck) if (reset == 1'b0) r <= 0;", "ck", ("reset", False)),
        ("ck, reset", AT_EDGE + "if (!reset) r <= d; else r <= 0;", "ck", ("reset", True)),
        ("ck, reset", AT_EDGE + "if (reset) r <= d; else begin r <= P + 1; end", "ck", ("reset", False)),
        (
            "ck, rst",
            AT_EDGE + "if (~rst) r <= d; else for (int i = 0; i < 2; i++) r[i] <= 0;",
            "ck",
            ("rst", True),
        ),
        ("ck, rst", AT_EDGE + "if (rst) r <= 0; else r <= 1;", "ck", ("rst", True)),
        ("ck, rst", AT_EDGE + "if (rst) r <= d; else if (d) r <= 1;", "ck", ("rst", True)),
        ("ck, rst", AT_EDGE + "if (rst) r <= d; else begin end", "ck", ("rst", True)),
        ("ck, rst", AT_EDGE + "if (rst) r <= d; else begin integer i; begin end end", "ck", ("rst", True)),
        ("ck, first", "reg r; always @(posedge ck) if (first) r <= d;", "ck", None),
    ],
)
def test_the_clock_and_the_reset_are_told_by_what_they_do(tree, ports, body, clock, reset):
    tree({"t.v": f"module t (input d, {ports}, output q); {body} endmodule\n{FLOP}"})
    controls = survey(["t.v"]).controls
    assert controls.clocks == (clock,)
    assert (controls.reset and (controls.reset.name, controls.reset.active_high)) == reset


@pytest.mark.parametrize(
    "names, top, expected",
    [
        ([f"{PICO}/picorv32.v"], None, ("picorv32", "clk", "resetn")),
        ([f"{PICO}/picorv32.core"], None, ("picorv32", "clk", "resetn")),
        ([IBEX], "ibex_core", ("ibex_core", "clk_i", "rst_ni")),
        ([f"{IBEX}/ibex_core.core"], None, ("ibex_core", "clk_i", "rst_ni")),
        (["cv32e40p_manifest.flist"], "cv32e40p_core", ("cv32e40p_core", "clk_i", "rst_ni")),
    ],
)
def test_published_cores_are_read_as_they_are(names, top, expected, monkeypatch):
    monkeypatch.chdir(pythondata_cpu_cv32e40p.data_location)
    monkeypatch.setenv("DESIGN_RTL_DIR", "rtl")
    found = survey(names, top)
    assert (found.top, *found.controls.clocks, found.controls.reset.name) == expected
    assert not found.controls.reset.active_high


FAST = "module t (input a, output y);\n`ifdef FAST\nassign y = `W;\n`endif\nendmodule"


@pytest.mark.parametrize(
    "files, defines, doubt",
    [
        ({"c.vh": "`define FAST", "b.v": '`include "c.vh"\nmodule b; endmodule'}, [], "Not set: FAST"),
        ({"big.vh": "`define W 1", "small.vh": "`define W 0"}, [], "W has different values in big.vh, small"),
        ({"c.vh": "`ifndef C\n`define C\n`define W 1\n`endif"}, ["W=0"], "c.vh defines W itself"),
        ({}, ["FASTT"], "changes nothing, since no file uses that macro. Did you mean 'FAST'?"),
        ({"c.vh": "`ifndef W\n`define W 1\n`endif"}, ["W=0", "FAST"], None),
    ],
)
def test_a_macro_that_may_surprise_is_named(tree, files, defines, doubt):
    tree({"t.v": FAST} | files)
    said = survey(["."], defines=defines).assumptions
    assert doubt in said[-1] if doubt else len(said) == 2


def test_a_simulators_list_gives_the_design_and_not_its_testbench(tree, monkeypatch):
    monkeypatch.setenv("BITS", "6")
    options = "--top-module=bench +define+WIDTH=${BITS} -pvalue+bench.N=2 ."
    tree(DESIGN | {"all.f": options})
    found = survey(["all.f"])
    assert (found.top, widths(found)["d"]) == ("a_top", 6)
    assert "-pvalue+bench.N=2 in all.f is ignored" in found.assumptions[-1]
    with pytest.raises(InputError, match="bench has no ports"):
        survey(["all.f"], "bench")


def test_links_lead_where_they_do_for_the_shell(tree):
    top = "module t (input a, output y); m u (a, y); endmodule"
    home = tree({"own/t.v": top, "far/lib/m.v": OTHER.format("m", ""), "far/n.v": OTHER.format("far", "")})
    tree({"own/.d/x": "", "n.v": OTHER.format("near", ""), "paper.pdf": "\0"})
    for link, target in {
        "own/lib": "../far/lib",
        "own/up": "..",
        "own/gone.v": "no",
        "to": "far/lib",
    }.items():
        (home / link).symlink_to(target)
    assert {file.name for file in survey(["own/", "paper.pdf"]).sources.ordered} == {"t.v", "m.v"}
    assert survey(["to/../n.v"]).top == "far"


def test_of_two_copies_of_a_module_the_one_that_was_named_is_built(tree):
    user = "module {} (input a); m u (a, ); {} endmodule".format
    tree({"a/m.v": OTHER.format("m", ""), "b/m.v": OTHER.format("m", "~")})
    tree({"a/t.v": user("t", "s v (a);"), "b/s.v": user("s", "")})
    files = survey(["b/m.v", "a", "b/s.v"]).sources.ordered
    assert [file.origin.parent.name for file in files if file.name == "m.v"] == ["b"]
    with pytest.raises(InputError, match="m is in both"):
        survey(["a", "b"])


def test_a_lists_parameter_that_the_top_lacks_is_named(tree):
    tree({"m.v": OTHER.format("m", ""), "all.f": "m.v -GN=2"})
    found = survey(["all.f"])
    assert found.assumptions[-1].endswith("no such parameter: N.") and not found.sources.parameters
