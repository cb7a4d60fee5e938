"""Turns a netlist into the nodes and clock domains that flows/energy/circuit.h simulates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pqdse.energy.cells import CellModel, Function, UnsupportedNetlistError
from pqdse.energy.netlist import Instance, Netlist

CLOCK_PORT, RESET_PORT = "clk_i", "rst_ni"
WORD = 64
BUFFER, INVERTER = 0b10, 0b01


@dataclass(eq=False)
class Node:
    table: int = 0
    inputs: Sequence["Signal"] = ()
    level: int = 0
    number: int = 0


@dataclass(eq=False)
class Domain:
    parent: "Domain | None" = None
    enables: Sequence["Signal"] = ()
    flip_flops: list[Node] = field(default_factory=list)
    number: int = 0


class Signal(NamedTuple):
    """What a net carries. Buffers and inverters need no node of their own."""

    source: Node | Domain
    inverted: bool = False

    def flipped(self, flip: bool = True) -> "Signal":
        return Signal(self.source, self.inverted != flip)

    @property
    def literal(self) -> int:
        if isinstance(self.source, Domain):
            raise UnsupportedNetlistError("the clock is used as data")
        return 2 * self.source.number + self.inverted


def item(kind: str, *values: int | str | Sequence[int]) -> str:
    """One line of the simulator's input. A list starts with its length."""
    words = [
        value if isinstance(value, int | str) else " ".join(map(str, [len(value), *value]))
        for value in values
    ]
    return " ".join(map(str, [kind, *words]))


class Circuit:
    def __init__(self, netlist: Netlist, models: Mapping[str, CellModel]) -> None:
        self.netlist = netlist
        self.models = models
        self.zero = Signal(Node())
        self.domains = [Domain()]
        self.signals = {
            f"1'{base}{value}": self.zero.flipped(bool(value)) for base in "bh" for value in (0, 1)
        }
        self.signals |= {net: Signal(Node()) for nets in netlist.inputs.values() for net in nets}
        self.signals[CLOCK_PORT] = Signal(self.domains[0])
        self.reset = self.signals.setdefault(RESET_PORT, Signal(Node()))
        self._sources = list(
            dict.fromkeys(s.source for s in self.signals.values() if isinstance(s.source, Node))
        )
        self._logic: list[Node] = []
        self._states: dict[str, Node] = {}
        self._reset_values: dict[Node, int] = {}
        self._drivers: dict[str, tuple[Instance, str]] = {}
        self.instances = [instance for instance in netlist.instances if self._register(instance)]
        for net in [*self._drivers, *netlist.assigned]:
            self.signal(net)
        for instance in self.instances:
            self._clock(instance)
        self._number()

    def _register(self, instance: Instance) -> bool:
        model = self.models.get(instance.cell)
        if model is None:
            return False
        for pin in [model.gate.output] if model.gate else model.outputs:
            if pin in instance.pins:
                self._drivers[instance.pins[pin]] = instance, pin
        if model.flip_flop:
            self._states[instance.name] = Node()
        return True

    def _fan_in(self, net: str) -> list[str]:
        if net in self.netlist.assigned:
            return [self.netlist.assigned[net]]
        if net not in self._drivers:
            raise UnsupportedNetlistError(f"no cell of the library drives the net {net}")
        instance, pin = self._drivers[net]
        model = self.models[instance.cell]
        pins = (model.gate.clock, *model.gate.enables) if model.gate else model.outputs[pin].inputs
        return [instance.pins[pin] for pin in pins if pin in instance.pins]

    def signal(self, net: str) -> Signal:
        """Builds the net's cone first, without recursion: a carry chain is deeper than Python's stack."""
        stack, entered = [net], set()
        while stack:
            top = stack[-1]
            if top in self.signals:
                stack.pop()
            elif missing := [each for each in self._fan_in(top) if each not in self.signals]:
                if top in entered:
                    raise UnsupportedNetlistError(f"the net {top} is on a combinational loop")
                entered.add(top)
                stack += missing
            else:
                self.signals[top] = self._build(top)
        return self.signals[net]

    def _operands(self, instance: Instance, pins: Sequence[str]) -> list[Signal]:
        inner: dict[str, Signal] = {}
        if flip_flop := self.models[instance.cell].flip_flop:
            state = Signal(self._states[instance.name])
            inner = {flip_flop.state: state, flip_flop.inverted_state: state.flipped()}
        if unconnected := [pin for pin in pins if pin not in inner and pin not in instance.pins]:
            raise UnsupportedNetlistError(f"the pin {instance.name}/{unconnected[0]} is not connected")
        return [
            inner.get(pin) or self.signals.get(instance.pins[pin]) or self.signal(instance.pins[pin])
            for pin in pins
        ]

    def _apply(self, instance: Instance, function: Function) -> Signal:
        operands = self._operands(instance, function.inputs)
        if not operands:
            return self.zero.flipped(bool(function.table))
        if len(operands) == 1 and function.table in (BUFFER, INVERTER):
            return operands[0].flipped(function.table == INVERTER)
        level = 1 + max(each.source.level if isinstance(each.source, Node) else 0 for each in operands)
        self._logic.append(Node(function.table, operands, level))
        return Signal(self._logic[-1])

    def _build(self, net: str) -> Signal:
        if net in self.netlist.assigned:
            return self.signals[self.netlist.assigned[net]]
        instance, pin = self._drivers[net]
        model = self.models[instance.cell]
        if model.gate is None:
            return self._apply(instance, model.outputs[pin])
        clock, *enables = self._operands(instance, (model.gate.clock, *model.gate.enables))
        self.domains.append(Domain(_domain_of(clock, instance), enables, number=len(self.domains)))
        return Signal(self.domains[-1])

    def _clock(self, instance: Instance) -> None:
        flip_flop = self.models[instance.cell].flip_flop
        if flip_flop is None:
            return
        state = self._states[instance.name]
        state.table, state.inputs = (
            flip_flop.next_state.table,
            self._operands(instance, flip_flop.next_state.inputs),
        )
        _domain_of(self._apply(instance, flip_flop.clock), instance).flip_flops.append(state)
        for function, value in flip_flop.forces:
            active = self._apply(instance, function)
            if active == self.reset.flipped():
                self._reset_values[state] = value
            elif active != self.zero:
                raise UnsupportedNetlistError(
                    f"{instance.name} has an asynchronous reset other than {RESET_PORT}"
                )

    def _number(self) -> None:
        self._starts = []
        self.size = 0
        self._logic.sort(key=lambda node: node.level)
        for group in (self._sources, *(domain.flip_flops for domain in self.domains), self._logic):
            self._starts.append(self.size)
            for number, node in enumerate(group, start=self.size):
                node.number = number
            self.size += -(-len(group) // WORD) * WORD

    def items(self, traffic_words: int) -> Iterator[str]:
        yield item("size", self.size, self._starts[-1], traffic_words, self.reset.source.number)
        for node in (*self._states.values(), *self._logic):
            yield item("node", node.number, node.table, [signal.literal for signal in node.inputs])
        for node, value in self._reset_values.items():
            yield item("reset", 2 * node.number + value)
        for domain, start, end in zip(self.domains, self._starts[1:], self._starts[2:], strict=False):
            parent = domain.parent.number if domain.parent else 0
            yield item(
                "domain", parent, start // WORD, end // WORD, [each.literal for each in domain.enables]
            )


def _domain_of(clock: Signal, instance: Instance) -> Domain:
    if not isinstance(clock.source, Domain) or clock.inverted:
        raise UnsupportedNetlistError(f"{instance.name} is not clocked by the rising edge of {CLOCK_PORT}")
    return clock.source
