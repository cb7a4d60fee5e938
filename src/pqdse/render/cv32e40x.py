"""The CV32E40X's sources from their package, with the fixes that its CV-X-IF needs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pqdse.errors import ToolError
from pqdse.sources import SourceFile, read_source

FOLDER = "cv32e40x"
VERSION = "0.6.0.post161"
WAIVERS = SourceFile(
    "cv32e40x.vlt",
    f"""`verilator_config
lint_off -file "*{FOLDER}/*"
// Taken whole, these two structs would seem to close combinational loops.
split_var -module "cv32e40x_*" -var "ctrl_fsm*"
split_var -module "cv32e40x_*" -var "ctrl_byp*"
""",
)
# Nothing instantiates these in the configurations that the SoC uses.
UNUSED = ("cv32e40x_popcnt.sv",)


@dataclass(frozen=True)
class Fix:
    name: str
    file: str
    stock: str
    fixed: str
    why: str


FIXES = (
    Fix(
        "issue_while_stalled",
        "cv32e40x_id_stage.sv",
        "= instr_valid && (illegal_insn || csr_en) &&",
        "= instr_valid && ex_ready_i && (illegal_insn || csr_en) &&",
        "an offload accepted while EX stalls loses its write-back or reads a stale operand",
    ),
    Fix(
        "rs3_hazard",
        "cv32e40x_controller_bypass.sv",
        "    // Stall because of load or XIF operation",
        "    if ((rf_we_ex && |(rf_rd_ex_hz >> 2)) || (rf_we_wb && |(rf_rd_wb_hz >> 2)))"
        " ctrl_byp_o.load_stall = 1'b1;",
        "rs3 is never forwarded, so it waits for the register file",
    ),
    Fix(
        "jalr_on_result",
        "cv32e40x_controller_bypass.sv",
        "assign lsu_en_wb = ex_wb_pipe_i.lsu_en && ex_wb_pipe_i.instr_valid;",
        "assign lsu_en_wb = (ex_wb_pipe_i.lsu_en || ex_wb_pipe_i.xif_en) && ex_wb_pipe_i.instr_valid;",
        "like a load's, an offload's result cannot be forwarded to jalr",
    ),
    Fix(
        "repeated_store",
        "cv32e40x_ex_stage.sv",
        "assign lsu_valid_o = lsu_en_gated;",
        "assign lsu_valid_o = lsu_en_gated &&"
        " !(ex_wb_pipe_o.instr_valid && ex_wb_pipe_o.xif_en && !wb_ready_i);",
        "an access repeats on the bus for as long as an offload stalls WB",
    ),
)


def package_folder() -> Path:
    import pythondata_cpu_cv32e40x

    return Path(pythondata_cpu_cv32e40x.data_location)


def apply_fixes(files: Iterable[SourceFile], fixes: Iterable[Fix]) -> tuple[SourceFile, ...]:
    by_name = {Path(file.name).name: file for file in files}
    for fix in fixes:
        file = by_name.get(fix.file)
        if file is None or file.text.count(fix.stock) != 1:
            raise ToolError(
                f"the CV32E40X's {fix.file} is not the one that the fix '{fix.name}' was made for. "
                f"Install pythondata-cpu-cv32e40x=={VERSION}."
            )
        text = file.text.replace(fix.stock, f"{fix.fixed} // Changed by pqdse: {fix.why}")
        by_name[fix.file] = SourceFile(file.name, text, file.origin)
    return tuple(by_name.values())


@cache
def stock_sources() -> tuple[SourceFile, ...]:
    rtl = package_folder() / "rtl"
    paths = [rtl / "include" / "cv32e40x_pkg.sv", *sorted(rtl.glob("if_*.sv"))]
    paths += [path for path in sorted(rtl.glob("cv32e40x_*.sv")) if path.name not in UNUSED]
    return tuple(read_source(path, f"{FOLDER}/{path.name}") for path in paths)


@cache
def core_sources() -> tuple[SourceFile, ...]:
    return apply_fixes(stock_sources(), FIXES)
