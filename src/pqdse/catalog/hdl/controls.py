"""Finds a top module's clock and reset, from what its inputs do inside it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pyslang import ast

_CLOCK_NAME = re.compile(r"cl(oc)?k|(^|_)ck($|_)", re.IGNORECASE)
_ENABLE_NAME = re.compile(r"(^|_|cl(oc)?k)(e|en|ena|enable|gate|sel)(_|$)", re.IGNORECASE)
_RESET_NAME = re.compile(r"(^|_|(?<=[a-z])(?=R))(?i:[ahinps]{0,2}(rst|reset))")
LOW_NAME = re.compile(r"(rst|reset)(_?[nbl])(i|_\w*)?$|(^|_)n_?(rst|reset)", re.IGNORECASE)
_JOINING = ("BinaryAnd", "BinaryOr", "LogicalAnd", "LogicalOr")
Signal = tuple[str, bool]
"""A hierarchical name, and whether it is inverted."""


@dataclass(frozen=True)
class Reset:
    name: str
    active_high: bool
    evidence: str
    """What the polarity rests on."""


@dataclass(frozen=True)
class Controls:
    clocks: tuple[str, ...]
    """The one that clocks the most processes comes first."""
    reset: Reset | None


def skip_if_not_generated(block: Any) -> Any:
    return ast.VisitAction.Skip if block.isUninstantiated else None


def _signals(expression: Any, inverted: bool = False) -> Iterator[Signal]:
    """The single bits that an expression follows."""
    kind = expression.kind.name if expression else ""
    operator = expression.op.name if kind in ("UnaryOp", "BinaryOp") else ""
    if kind in ("NamedValue", "HierarchicalValue"):
        yield expression.symbol.hierarchicalPath, inverted
    elif kind == "Conversion" or operator in ("BitwiseNot", "LogicalNot"):
        yield from _signals(expression.operand, inverted != bool(operator))
    elif kind == "BinaryOp" and operator in _JOINING:
        yield from (*_signals(expression.left, inverted), *_signals(expression.right, inverted))
    elif operator in ("Equality", "Inequality") and (level := _literal(expression.right)) is not None:
        yield from _signals(expression.left, inverted != (level == (operator == "Inequality")))


def _literal(expression: Any) -> bool | None:
    while expression.kind.name == "Conversion":
        expression = expression.operand
    if expression.kind.name not in ("IntegerLiteral", "UnbasedUnsizedIntegerLiteral"):
        return None
    return bool(expression.value.countOnes())


def _first_if(statement: Any) -> Any:
    """The one that a process begins with, which is where a reset stands."""
    while statement is not None and statement.kind.name in ("Block", "List"):
        statement = statement.body if statement.kind.name == "Block" else next(iter(statement.list), None)
    return statement if statement is not None and statement.kind.name == "Conditional" else None


def _reads_signals(node: Any) -> bool:
    names: list[Any] = []
    node.visit(lookup_table={ast.ExpressionKind.NamedValue: names.append})
    return any(name.symbol.kind.name in ("Net", "Variable") for name in names)


def _steps(statement: Any) -> Iterator[Any]:
    """What it does, without its blocks, loops and declarations."""
    kind = statement.kind.name if statement is not None else "Empty"
    if kind in ("Block", "ForLoop"):
        yield from _steps(statement.body)
    elif kind == "List":
        yield from (step for each in statement.list for step in _steps(each))
    elif kind not in ("Empty", "VariableDeclaration"):
        yield statement


def _sets_only_constants(statement: Any) -> bool:
    """As the branch of a reset does. An empty one resets nothing."""
    steps = list(_steps(statement))
    return bool(steps) and all(
        step.kind.name == "ExpressionStatement"
        and step.expr.kind.name == "Assignment"
        and not _reads_signals(step.expr.right)
        for step in steps
    )


def _tested_first(statement: Any) -> list[Signal]:
    """True in the branch that resets, which may also be the `else`."""
    if (first := _first_if(statement)) is None:
        return []
    else_resets = _sets_only_constants(first.ifFalse) and not _sets_only_constants(first.ifTrue)
    return list(_signals(first.conditions[0].expr, else_resets))


class _Uses:
    def __init__(self, top: Any) -> None:
        self.drivers: dict[str, list[Signal]] = defaultdict(list)
        self.clocks: list[Signal] = []
        self.forcing: list[Signal] = []
        """True while they reset a process without waiting for its clock."""
        self.tested_first: list[Signal] = []
        kinds = ast.SymbolKind
        top.visit(
            lookup_table={
                kinds.Instance: self._instance,
                kinds.ContinuousAssign: lambda each: self._link(each.assignment),
                kinds.Net: lambda net: self.drivers[net.hierarchicalPath].extend(_signals(net.initializer)),
                kinds.ProceduralBlock: self._process,
                kinds.GenerateBlock: skip_if_not_generated,
            }
        )

    def _link(self, assignment: Any) -> None:
        for name, _ in () if assignment.bad else _signals(assignment.left):
            self.drivers[name].extend(_signals(assignment.right))

    def _instance(self, instance: Any) -> None:
        for connection in instance.portConnections:
            inner, outer = getattr(connection.port, "internalSymbol", None), connection.expression
            if inner is None or outer is None:
                continue
            if outer.kind.name == "Assignment":
                for name, _ in _signals(outer.left):
                    self.drivers[name].append((inner.hierarchicalPath, False))
            else:
                self.drivers[inner.hierarchicalPath].extend(_signals(outer))

    def _process(self, process: Any) -> None:
        if process.body.kind.name != "Timed":
            return
        timing = process.body.timing
        events = timing.events if timing.kind.name == "EventList" else [timing]
        edges = [each for each in events if each.kind.name == "SignalEvent" and each.edge.name != "None_"]
        tested = _tested_first(process.body.stmt) if edges else []
        for edge in edges:
            signals = list(_signals(edge.expr, edge.edge.name == "NegEdge"))
            is_reset = len(edges) > 1 and any(name in dict(tested) for name, _ in signals)
            (self.forcing if is_reset else self.clocks).extend(signals)
        self.tested_first += tested

    def at_ports(self, signals: list[Signal], ports: dict[str, str]) -> Counter[Signal]:
        """How many of the signals follow each port, straight or inverted."""
        found: Counter[Signal] = Counter()
        for start, count in Counter(signals).items():
            reached = [start]
            for name, inverted in reached:
                if name in ports:
                    found[ports[name], inverted] += count
                sources = ((source, flips != inverted) for source, flips in self.drivers.get(name, ()))
                reached += [source for source in sources if source not in reached]
        return found


def _named_as_clocks(names: Iterable[str]) -> list[str]:
    return [name for name in names if _CLOCK_NAME.search(name) and not _ENABLE_NAME.search(name)]


def find_controls(top: Any) -> Controls:
    """`top` is slang's instance of the module."""
    inputs = {
        port.internalSymbol.hierarchicalPath: port.name
        for port in top.body.portList
        if getattr(port, "internalSymbol", None) and port.direction.name == "In" and port.type.bitWidth == 1
    }
    uses = _Uses(top)
    clocking = dict.fromkeys(name for (name, _), _ in uses.at_ports(uses.clocks, inputs).most_common())
    # A gate's enable reaches as many processes as its clock does.
    clocks = _named_as_clocks(clocking) or list(clocking) or _named_as_clocks(inputs.values())[:1]

    named = [name for name in inputs.values() if _RESET_NAME.search(name) and name not in clocks]
    forcing = [signal for signal, _ in uses.at_ports(uses.forcing, inputs).most_common()]
    tested = [signal for signal, _ in uses.at_ports(uses.tested_first, inputs).most_common()]
    for name, inverted in [signal for signal in forcing if signal[0] in named] or forcing:
        return Controls(tuple(clocks), Reset(name, not inverted, "it resets registers without the clock"))
    # `if (rst_n) q <= d;` has no branch that resets, so a name that says is believed.
    for name in filter(LOW_NAME.search, named):
        return Controls(tuple(clocks), Reset(name, False, "its name says so"))
    for name, inverted in (signal for signal in tested if signal[0] in named):
        return Controls(tuple(clocks), Reset(name, not inverted, "registers test it first"))
    return Controls(tuple(clocks), Reset(named[0], True, "its name says so") if named else None)
