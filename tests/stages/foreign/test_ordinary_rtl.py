"""Shapes of RTL that people write, and that must be measured rightly."""

import re
import subprocess

import pytest

from pqdse.base.errors import InputError
from pqdse.stages.implement.rtl.hierarchy import mark_design

PORTS = "input clk, we, input [1:0] b, c, input [8:0] a, r, input [31:0] d, output logic [31:0] y"


def test_two_banks_in_one_array_are_one_ram(folder, build):
    text = f"""module top ({PORTS});
      logic [31:0] words [2][512];
      logic [31:0] read;
      always_ff @(posedge clk) begin
        if (we) words[b[0]][a] <= d;
        read <= words[c[0]][r];
        y <= ~read;
      end
    endmodule"""
    home = folder({"top.sv": text})
    assert build(home).sram_bits == 32_768
    assert build(home, "xc7").brams == 1


ACCESS = "always_ff @(posedge clk) begin if (we) m{0} <= d; y <= m{1}; end"
FILL = "initial foreach (m[i, j]) m[i][j] = 37 * i + j + 1;"
ARRAYS = {
    "ascending": ("logic [31:0] m [4][8];" + FILL + ACCESS.format("[b][a[2:0]]", "[c][r[2:0]]"), [32]),
    "descending": ("logic [31:0] m [3:0][7:0];" + FILL + ACCESS.format("[b][a[2:0]]", "[c][r[2:0]]"), [32]),
    "odd depth": ("logic [31:0] m [4][12];" + FILL + ACCESS.format("[b][a[3:0]]", "[c][4'(r % 12)]"), [48]),
    "from one": ("logic [31:0] m [4][1:8];" + FILL + ACCESS.format("[b][a[3:0]]", "[c][r[2:0] + 1]"), [32]),
    "lanes": ("logic [3:0][31:0] m [8];" + FILL + ACCESS.format("[a[2:0]][b]", "[r[2:0]][c]"), [32]),
    "three deep": (
        "logic [31:0] m [2][2][8];" + ACCESS.format("[b[0]][b[1]][a[2:0]]", "[c[0]][c[1]][r[2:0]]"),
        [32],
    ),
    "bytes": (
        "logic [31:0] m [4][8];" + FILL + "always_ff @(posedge clk) begin y <= m[c][r[2:0]];"
        "for (int i = 0; i < 4; i++) if (a[4 + i]) m[b][a[2:0]][8*i+:8] <= d[8*i+:8]; end",
        [32],
    ),
    "a port for each bank": (
        "logic [31:0] m [2][16]; logic [1:0][31:0] q;" + FILL + "assign y = q[0] ^ q[1];"
        "for (genvar i = 0; i < 2; i++) always_ff @(posedge clk) begin"
        " if (b[i]) m[i][a[4*i+:4]] <= d; q[i] <= m[i][r[4*i+:4]]; end",
        [16, 16],
    ),
}
BENCH = """module bench (input clk);
  reg [63:0] noise = 64'h9e3779b97f4a7c15;
  reg [9:0] cycle = 0;
  wire [31:0] given, reshaped;
  always @(posedge clk) begin
    noise <= noise * 64'd6364136223846793005 + (noise >> 29);
    cycle <= cycle + 1;
  end
  top u (.clk(clk), {pins}, .y(given));
  {reshaped} v (.clk(clk), {pins}, .y(reshaped));
  always @* assert (given == reshaped && (cycle != 300 || given != 0));
endmodule"""
PINS = (
    ".we(noise[63]), .b(noise[62:61]), .c(noise[60:59]), .a(noise[58:50]), .r(noise[49:41]), .d(noise[40:9])"
)


@pytest.mark.parametrize("name", ARRAYS)
def test_a_reshaped_array_behaves_as_the_one_written(graph, tmp_path, name):
    def yosys(script):
        graph.toolbox.ensure(["yosys"])
        command = [*graph.toolbox.command("yosys"), "-q", "-p", script]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert result.returncode == 0, result.stdout + result.stderr

    body, depths = ARRAYS[name]
    (tmp_path / "top.sv").write_text(f"module top ({PORTS});\n{body}\nendmodule\n")
    yosys("read_slang top.sv; write_rtlil given.il")
    text, hierarchy = mark_design((tmp_path / "given.il").read_text(), "top")
    assert re.findall(r"memory width (\d+) size (\d+)", text) == [("32", str(depth)) for depth in depths]
    (tmp_path / "reshaped.il").write_text(text)
    (tmp_path / "bench.v").write_text(BENCH.format(pins=PINS, reshaped=hierarchy.top))
    yosys(
        "read_rtlil given.il; read_rtlil reshaped.il; read_verilog -formal bench.v; hierarchy -top bench; "
        "proc; flatten; chformal -lower; memory_collect; sim -clock clk -zinit -n 301 -assert"
    )


INTERFACE = """typedef enum logic [1:0] {Hold, Load, Add} op_e;
interface link_if (input logic clk);
  op_e op;
  logic [3:0] data [2];
  logic [7:0] sum;
  logic loads;
  assign loads = op == Load;
  modport device (input clk, op, data, loads, output sum);
endinterface
module adder (link_if.device link);
  always_ff @(posedge link.clk)
    if (link.loads) link.sum <= {link.data[0], link.data[1]};
    else if (link.op == Add) link.sum <= link.sum + 8'(link.data[0]);
endmodule
"""


@pytest.mark.parametrize(
    "top, clock, flip_flops",
    [
        ("(link_if.device link); adder u (link);", "link.clk", 8),
        ("(link_if link); adder u (link);", "link_clk", 8),
        (
            "#(N = 1) (link_if.device link [N], input op_e op, output logic [N-1:0] z);"
            "for (genvar i = 0; i < N; i++) adder u (link[i]); always_ff @(posedge link[0].clk) z <= op;",
            "link_0_clk",
            18,
        ),
    ],
)
def test_an_interface_can_be_a_port_of_the_top_module(folder, map_only, top, clock, flip_flops):
    parameters = {"N": 2} if "N = 1" in top else {}
    home = folder({"top.sv": f"{INTERFACE}module top {top} endmodule"}, clock=clock, parameters=parameters)
    record, netlist = map_only(home)
    assert (record.reason, record.warnings, netlist.count("DFF_X")) == ("", (), flip_flops)
    assert re.search(r"input \[7:0\] link_(0_)?data;.*output \[7:0\] link_(0_)?sum;", netlist, re.S)


def test_a_port_of_any_interface_is_refused_by_name(folder, block_of):
    with pytest.raises(InputError, match="the port link takes any interface"):
        block_of(folder({"top.sv": f"{INTERFACE}module top (interface link); endmodule"}))


def test_a_vendors_primitives_are_measured_on_its_fpga(folder, build):
    text = """module top (input clk, input [5:0] a, output y);
      wire parity, late;
      LUT6 #(.INIT(64'h6996966996696996)) u_lut (parity, a[0], a[1], a[2], a[3], a[4], a[5]);
      SRLC32E u_delay (.CLK(clk), .CE(1'b1), .A(5'd20), .D(parity), .Q(late), .Q31());
      FDRE u_ff (.C(clk), .CE(1'b1), .R(1'b0), .D(late), .Q(y));
    endmodule"""
    record = build(folder({"top.v": text}), "xc7")
    assert (record.status, record.luts, record.ffs, record.warnings) == ("ok", 2, 1, ())


@pytest.mark.parametrize("address_bits, width, brams, luts", [(12, 4, 0.5, 0), (9, 1, 0, 8)])
def test_a_deep_narrow_ram_maps_on_ultrascale(folder, build, address_bits, width, brams, luts):
    text = f"""module top (input clk, we, input [{address_bits - 1}:0] a, input [{width - 1}:0] d,
                           output reg [{width - 1}:0] q);
      reg [{width - 1}:0] words [0:{2**address_bits - 1}];
      always @(posedge clk) begin if (we) words[a] <= d; q <= words[a]; end
    endmodule"""
    record = build(folder({"top.v": text}), "xcup")
    assert (record.status, record.brams, record.luts) == ("ok", brams, luts)


def test_wires_named_like_yosys_cells_give_the_same_circuit(folder, build):
    """Amaranth calls its wires \\$1, \\$2 and so on."""

    def mapped(prefix):
        steps = "".join(
            f"wire [31:0] {prefix}{n} = {prefix}{n - 1} ^ ({prefix}{n - 1} >> {n});\n" for n in range(1, 12)
        )
        body = f"wire [31:0] {prefix}0 = d; {steps} always @(posedge clk) y <= {prefix}11 ;"
        return build(folder({"top.sv": f"module top ({PORTS}); {body} endmodule"})).area_um2

    assert mapped("\\$") == pytest.approx(mapped("w"), rel=0.02) and mapped("w") > 32 * 4.5
