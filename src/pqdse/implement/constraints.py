"""A block's timing constraints, as SDC."""

import re
from collections.abc import Mapping

from pqdse.blocks import Block, PortBudget
from pqdse.implement.macros import MACRO_BUDGETS
from pqdse.implement.process import Electrical
from pqdse.typed import Frozen

DEFAULT_BUDGET = PortBudget(ports="*", outside=0.2)

_PROCEDURES = """\
# The share of a period that a port's signal spends outside the block.
proc port_budget {port} {
  regsub {\\[\\d+\\]$} [get_full_name $port] {} name
  foreach {pattern share} $::port_budgets {
    if {[string match $pattern $name]} { return $share }
  }
}

# Ports are timed against io_clock, so that it can be given the clock tree's latency.
proc constrain {period_ns} {
  set period [sta::time_sta_ui [expr {$period_ns * 1e-9}]]
  set clock_ports {}
  set inputs {}
  foreach port [all_inputs] {
    if {[get_property $port direction] ne "input"} continue
    lappend [expr {[get_full_name $port] eq $::clock_port ? "clock_ports" : "inputs"}] $port
  }
  create_clock -name clk -period $period $clock_ports
  create_clock -name io_clock -period $period
  foreach port $inputs {
    set_input_delay -clock io_clock [expr {$period * [port_budget $port]}] $port
    set_driving_cell -lib_cell $::input_driver $port
  }
  foreach port [all_outputs] {
    if {[get_property $port direction] ne "output"} continue
    set_output_delay -clock io_clock [expr {$period * [port_budget $port]}] $port
    set_load [sta::capacitance_sta_ui [expr {$::output_load_ff * 1e-15}]] $port
  }
}
"""


def tcl_value(value: object) -> str:
    """One Tcl word that holds the value, whatever characters are in it."""
    if isinstance(value, Mapping):
        return "[dict create " + " ".join(f"{tcl_value(k)} {tcl_value(v)}" for k, v in value.items()) + "]"
    if isinstance(value, tuple | list):
        return "[list " + " ".join(map(tcl_value, value)) + "]"
    text = "" if value is None else str(int(value) if isinstance(value, bool) else value)
    return re.sub(r"[^\w.*?/+:,=-]", lambda c: "\\n" if c[0] == "\n" else f"\\{c[0]}", text) or "{}"


def tcl_variables(values: Mapping[str, object]) -> str:
    return "".join(f"set ::{name} {tcl_value(value)}\n" for name, value in values.items())


class Constraints(Frozen):
    clock_port: str
    budgets: tuple[PortBudget, ...]
    electrical: Electrical

    @classmethod
    def of(cls, block: Block, electrical: Electrical) -> "Constraints":
        return cls(clock_port=block.clock_port, budgets=block.budgets, electrical=electrical)

    def sdc(self, period_ns: float, clock_latency_ns: float | None = None) -> str:
        """With a latency, for a netlist that has its clock tree."""
        budgets = (*MACRO_BUDGETS, *self.budgets, DEFAULT_BUDGET)
        variables = {
            "clock_port": self.clock_port,
            "port_budgets": [item for budget in budgets for item in (budget.ports, budget.outside)],
            "input_driver": self.electrical.driver,
            "output_load_ff": self.electrical.load_ff,
        }
        text = f"{tcl_variables(variables)}\n{_PROCEDURES}\nconstrain {period_ns}\n"
        if clock_latency_ns is not None:
            text += (
                "set_propagated_clock [get_clocks clk]\n"
                f"set_clock_latency [sta::time_sta_ui {clock_latency_ns:.6f}e-9] [get_clocks io_clock]\n"
            )
        return text
