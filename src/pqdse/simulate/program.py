"""A linked firmware, as the simulator loads it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pqdse.errors import ToolError


class Symbol(NamedTuple):
    address: int
    size: int
    name: str


@dataclass(frozen=True)
class Program:
    segments: tuple[tuple[int, bytes], ...]
    symbols: dict[str, Symbol]
    functions: tuple[Symbol, ...]
    """In order of address."""

    @classmethod
    def read(cls, path: Path) -> "Program":
        from elftools.elf.elffile import ELFFile
        from elftools.elf.sections import SymbolTableSection

        with path.open("rb") as stream:
            elf = ELFFile(stream)
            segments = tuple((each["p_paddr"], each.data()) for each in elf.iter_segments("PT_LOAD"))
            tables = [each for each in elf.iter_sections() if isinstance(each, SymbolTableSection)]
            entries = [entry for table in tables for entry in table.iter_symbols()]
        symbols, functions = {}, {}
        # Local symbols come first, so a global one wins over a static one of the same name.
        for entry in entries:
            symbol = symbols[entry.name] = Symbol(entry["st_value"], entry["st_size"], entry.name)
            if entry["st_info"]["type"] == "STT_FUNC" and symbol.size:
                functions[symbol.address] = symbol
        return cls(segments, symbols, tuple(sorted(functions.values())))

    def address_of(self, name: str, length: int = 0) -> int:
        symbol = self.symbols.get(name)
        if symbol is None:
            raise ToolError(f"the firmware has no '{name}': it is not defined, or nothing uses it")
        if length > symbol.size:
            raise ToolError(f"the firmware's '{name}' holds {symbol.size} bytes, too few for {length}")
        return symbol.address

    def place(self, pc: int) -> str:
        for function in self.functions:
            if 0 <= pc - function.address < function.size:
                return f"pc {pc:#x} in {function.name}"
        return f"pc {pc:#x}"
