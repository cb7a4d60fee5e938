"""Accelerator folders, and the unit that each choice of their parameters makes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from pqdse.base.document import read_document
from pqdse.base.errors import InputError
from pqdse.base.paths import data_root
from pqdse.base.sources import SourceFile, safe_name
from pqdse.base.spelling import listing
from pqdse.base.typed import Value
from pqdse.base.yamlfile import validate
from pqdse.catalog.buses.adapter import Adapted, Attachment, adapted
from pqdse.catalog.buses.matching import MisfitError
from pqdse.catalog.buses.signals import BUSES, bus_named
from pqdse.catalog.folders import find_folders
from pqdse.catalog.hdl.prepare import PreparedRtl, arranged, prepared, told_apart
from pqdse.catalog.hdl.reading import is_plain_file, read_entry
from pqdse.catalog.hdl.source_list import SourceList, is_vhdl
from pqdse.catalog.hdl.top import require_plain_name
from pqdse.catalog.manifest import Manifest, Parameter, SourceEntry, Wiring
from pqdse.catalog.references import gather_firmware
from pqdse.catalog.templates import evaluate, render_file, render_text
from pqdse.model.design import Instruction, Unit

MANIFEST_NAME = "accelerator.yaml"
RESERVED_NAMES = ("core", "soc", "fabric", "dma", "software", "compiler", "bus", "completion")
BUS_PARAMETERS = {
    "bus": Parameter(
        values=("obi", "axi4lite"),
        default="obi",
        summary="The protocol of a bus-attached unit's port.",
        label="{{ 'axi' if bus == 'axi4lite' else '' }}",
    ),
    "completion": Parameter(
        values=("poll", "interrupt"),
        default="poll",
        summary="How the driver learns that a bus-attached unit has finished.",
        label="{{ 'irq' if completion == 'interrupt' else '' }}",
    ),
}
VERILOG_CONSTANT = re.compile(r"""-?[\w.:]*'?\w+|"[\w ./-]*\"""", re.ASCII)
SOC_LENDER = "soc"
PORT_ADVICE = (
    "Name a signal's port under rtl.ports, such as {SIGNAL: PORT}, "
    "and give any other input a value under rtl.tie, such as {PORT: 0}."
)


class ConstraintError(ValueError):
    """These parameter values cannot go together."""


def _bus_or_none(typed: Any) -> str | None:
    with suppress(ValueError):
        return bus_named(typed) if isinstance(typed, str) else None
    return None


class Accelerator:
    def __init__(self, folder: Path, catalog: Mapping[str, "Accelerator"]) -> None:
        self.folder = folder
        self.document = read_document(folder / MANIFEST_NAME)
        self.manifest = validate(self.document, Manifest)
        self.name = self.manifest.name
        self._catalog = catalog
        self._units: dict[tuple[tuple[str, Value], ...], Unit] = {}
        self._plain_files: dict[tuple[Path, str], SourceFile] = {}
        self._expanded: dict[Path, SourceList] = {}
        if self.name.lower() in RESERVED_NAMES:
            raise self.document.error(["name"], f"these names are taken: {listing(RESERVED_NAMES)}.")
        for taken in BUS_PARAMETERS.keys() & self.manifest.parameters.keys():
            raise self.document.error(["parameters", taken], "every bus-attached unit has it already.")
        slave = self.manifest.attach.slave
        # A released condition can be a parameter that has a bus's name.
        self._stated_bus = None if slave in self.manifest.parameters else _bus_or_none(slave)
        on_bus = dict(BUS_PARAMETERS)
        if self._stated_bus not in (None, "obi"):
            on_bus["bus"] = on_bus["bus"].changed(values=[self._stated_bus], default=self._stated_bus)
        self.parameters = self.manifest.parameters | (on_bus if slave else {})

    def applicable(self, chosen: Mapping[str, Value]) -> dict[str, Value]:
        """The chosen values and the defaults, without the parameters that do not apply."""
        values: dict[str, Any] = {
            name: chosen.get(name, p.read(p.default)) for name, p in self.parameters.items()
        }
        for name, parameter in self.parameters.items():
            if not self._holds(parameter.when, values, "parameters", name, "when"):
                values[name] = None
        if (bus := self._own_bus(values)) is None:
            values |= dict.fromkeys(BUS_PARAMETERS.keys() & values.keys())
        elif bus != "obi":
            values["bus"] = bus
        for index, constraint in enumerate(self.manifest.constraints):
            if not self._holds(constraint.require, values, "constraints", index):
                raise ConstraintError(constraint.reason)
        if values.get("completion") == "interrupt" and not self._attaches("interrupt", values):
            raise ConstraintError("it has no interrupt line, so its completion must be poll.")
        return {name: value for name, value in values.items() if value is not None}

    def unit(self, chosen: Mapping[str, Value]) -> Unit:
        parameters = self.applicable(chosen)
        key = tuple(parameters.items())
        if key not in self._units:
            self._units[key] = self._build(parameters)
        return self._units[key]

    def _value(self, expression: Any, values: Mapping[str, Any], *where: str | int) -> Any:
        with self.document.at(*where):
            return evaluate(expression, values)

    def _holds(self, condition: bool | str, values: Mapping[str, Any], *where: str | int) -> bool:
        return bool(self._value(condition, values, *where))

    def _attaches(self, way: str, values: Mapping[str, Any]) -> bool:
        return self._holds(getattr(self.manifest.attach, way), values, "attach", way)

    def _own_bus(self, values: Mapping[str, Any]) -> str | None:
        """The bus that its ports speak, if it is a slave."""
        if self._stated_bus:
            return self._stated_bus
        with self.document.at("attach", "slave"):
            try:
                value = evaluate(self.manifest.attach.slave, values)
            except ValueError as error:
                raise ValueError(f"{error}. Give a condition, or one of {listing(BUSES)}.") from None
        return (_bus_or_none(value) or "obi") if value else None

    def _selected(
        self, items: Iterable[Any], values: Mapping[str, Any], *where: str
    ) -> list[tuple[int, Any]]:
        return [(n, item) for n, item in enumerate(items) if self._holds(item.when, values, *where, n)]

    def _build(self, parameters: dict[str, Value]) -> Unit:
        manifest, hints = self.manifest, self.manifest.implementation
        values: dict[str, Any] = dict.fromkeys([*self.parameters, *BUS_PARAMETERS]) | parameters
        bus, master = self._own_bus(values), self._attaches("master", values)
        instructions = tuple(
            Instruction(**encoding.model_dump(exclude={"when"}))
            for _, encoding in self._selected(manifest.attach.instructions, values, "attach", "instructions")
        )
        kept = self._selected(hints.keep_modules, values, "implementation", "keep_modules")
        kernels = self._selected(manifest.driver.kernels, values, "driver", "kernels")
        attachment = Attachment(
            bus, master, bool(instructions), bool(bus) and self._attaches("interrupt", values)
        )
        standalone = not (bus or master or instructions)
        fitted = Adapted(self._rtl(values)) if standalone else self._adapted(attachment, values)
        rtl = fitted.rtl
        implied = tuple(name for name, value in parameters.items() if self.parameters[name].is_implied(value))
        named = {name: value for name, value in parameters.items() if name not in implied}
        return Unit(
            name=self.name,
            parameters=parameters,
            implied=implied,
            label=self._label(named, values, bool(fitted.bridge)),
            top=rtl.top,
            top_parameters=rtl.parameters,
            rtl=rtl.files,
            driver=gather_firmware(self._driver_sources(values), self.folder),
            kernels=tuple(kernel.name for _, kernel in kernels),
            slave=bool(bus),
            bridge=fitted.bridge,
            reach=fitted.reach,
            reports_busy=fitted.reports_busy,
            master=master,
            dma=self._attaches("dma", values),
            interrupt=attachment.interrupt,
            instructions=instructions,
            standalone=standalone,
            clock_port=manifest.rtl.clock or "clk_i",
            keep_modules=tuple(module.name for _, module in kept),
            utilisation=self._numbers(hints.utilisation, values, 1, "implementation", "utilisation"),
            assists_software=self._holds(
                hints.assists_software, values, "implementation", "assists_software"
            ),
            limits={k: int(v) for k, v in self._numbers(manifest.limits, values, 2**63, "limits").items()},
            random_bits_per_cycle=self._random_bits(values, fitted.reports_busy),
            share_layout=manifest.masking and manifest.masking.layout,
        )

    def _random_bits(self, values: Mapping[str, Any], reports_busy: bool) -> float | None:
        if self.manifest.masking is None:
            return None
        with self.document.at("masking", "random_bits_per_cycle"):
            bits = evaluate(self.manifest.masking.random_bits_per_cycle, values)
            if isinstance(bits, bool) or not (isinstance(bits, int | float) and 0 <= bits < 2**32):
                raise ValueError(f"{bits!r} must be a number, 0 or more.")
            if bits and not reports_busy:
                raise ValueError("it counts busy cycles, and the unit has no busy port.")
        return float(bits)

    def _adapted(self, attachment: Attachment, values: Mapping[str, Any]) -> Adapted:
        section, rtl = self.manifest.rtl, self._rtl(values)
        with self.document.at("rtl", "tie"):
            tie = {port: render_text(str(value), values) for port, value in section.tie.items()}
        wiring = Wiring(**{key: getattr(section, key) for key in Wiring.model_fields} | {"tie": tie})
        with self.document.at("rtl"):
            try:
                return adapted(self.name, rtl, attachment, wiring)
            except MisfitError as error:
                raise ValueError(f"{error}{PORT_ADVICE}") from None

    def _numbers(
        self, expressions: Mapping[str, Any], values: Mapping[str, Any], most: float, *where: str
    ) -> dict[str, float]:
        numbers = {
            key: self._value(expression, values, *where, key) for key, expression in expressions.items()
        }
        for key, number in numbers.items():
            if number is not None and not (isinstance(number, int | float) and 0 < number <= most):
                raise self.document.error([*where, key], f"{number!r} must be above 0 and at most {most}.")
        return {key: number for key, number in numbers.items() if number is not None}

    def _label(self, parameters: Mapping[str, Value], values: Mapping[str, Any], own_bus: bool) -> str:
        labels = [self.name]
        for name, value in parameters.items():
            if name == "bus" and own_bus:
                continue
            template = self.parameters[name].label
            if template is not None:
                with self.document.at("parameters", name, "label"):
                    labels.append(render_text(template, values))
            elif isinstance(value, bool):
                labels.append(name if value else f"no{name}")
            else:
                labels.append(value if isinstance(value, str) else f"{name}{value}")
        # A variant names a folder.
        return "-".join(re.sub(r"[^\w.%&=-]", "_", label) for label in labels if label)

    def _top(self, values: Mapping[str, Any]) -> str:
        with self.document.at("rtl", "top"):
            top = render_text(self.manifest.rtl.top, values)
            require_plain_name(top)
        return top

    def _settings(
        self, templates: Mapping[str, Value], values: Mapping[str, Any], *where: str
    ) -> dict[str, str]:
        rendered = {}
        for name, template in templates.items():
            with self.document.at("rtl", *where, name):
                text = render_text(str(template), values)
                text = {"True": "1'b1", "False": "1'b0", "None": ""}.get(text, text)
                if text and not VERILOG_CONSTANT.fullmatch(text):
                    raise ValueError(f"{text!r} is not a number or a plain quoted string.")
            if text:
                rendered[name] = text
        return rendered

    def _rtl(self, values: Mapping[str, Any]) -> PreparedRtl:
        sources, as_listed = SourceList(include_dirs=self._include_dirs()), True
        for index, source in self._selected(self.manifest.rtl.sources, values, "rtl", "sources"):
            with self.document.at("rtl", "sources", index):
                folder, relative = self._locate(source, values)
                if renamed := self._renamed(source, relative):
                    sources.ordered += renamed
                    continue
                if is_plain_file(folder / relative):
                    sources.ordered.append(self._file(folder, relative, values))
                    as_listed &= not is_vhdl(sources.ordered[-1])
                    continue
                if folder / relative not in self._expanded:
                    self._expanded[folder / relative] = read_entry(str(relative), folder)
            sources.extend(self._expanded[folder / relative])
            as_listed = False
        defines = (sources.defines | self._defines(values)).items()
        sources.defines = {name: text for name, text in defines if text not in ("False", "None")}
        section = self.manifest.rtl
        top, parameters = self._top(values), self._settings(section.parameters, values, "parameters")
        generics = {
            name: self._settings(of, values, "generics", name) for name, of in section.generics.items()
        }
        if as_listed and not generics:
            sources.ordered = told_apart(sources.ordered)
            sources.parameters = parameters
        else:
            with self.document.at("rtl", "sources"):
                sources = arranged(sources, top, parameters, self.folder, generics)
        with self.document.at("rtl", "top"):
            return prepared(sources, top, self.folder, self.name)

    def _renamed(self, source: SourceEntry, name: PurePosixPath) -> list[SourceFile]:
        """What stands today for a borrowed file, with the lender's parameters at their defaults."""
        lender = self._catalog.get(source.lender or "")
        if not lender or not (entries := lender.manifest.rtl.former_sources.get(str(name))):
            return []
        values = lender.applicable({})
        return [lender._file(*lender._locate(entry, values), values) for entry in entries]

    def _defines(self, values: Mapping[str, Any]) -> dict[str, str]:
        defines = {}
        for name, template in self.manifest.rtl.defines.items():
            with self.document.at("rtl", "defines", name):
                text = "" if template is None else render_text(str(template), values)
                if "\n" in text:
                    raise ValueError("a macro's value must be one line.")
            defines[name] = "1" if text == "True" else text
        return defines

    def _include_dirs(self) -> list[Path]:
        folders = [self.folder / name.replace("\\", "/") for name in self.manifest.rtl.include_dirs]
        for index, folder in enumerate(folders):
            if not folder.is_dir():
                raise self.document.error(["rtl", "include_dirs", index], f"there is no folder {folder}")
        return folders

    def _driver_sources(self, values: Mapping[str, Any]) -> Iterator[SourceFile]:
        for index, source in self._selected(self.manifest.driver.sources, values, "driver", "sources"):
            with self.document.at("driver", "sources", index):
                folder, relative = self._locate(source, values)
                renamed = self._renamed(source, relative)
                if not renamed and not (folder / relative).is_file():
                    raise ValueError(f"there is no file {folder / relative}")
            yield from renamed or [self._file(folder, relative, values)]

    def _file(self, folder: Path, relative: PurePosixPath, values: Mapping[str, Any]) -> SourceFile:
        """Under the name that it takes beside the unit's other files."""
        inside = not relative.is_absolute() and ".." not in relative.parts
        path, name = folder / relative, safe_name(str(relative) if inside else relative.name)
        if path.suffix == ".j2":
            return render_file(path, values, name)
        if (path, name) not in self._plain_files:
            self._plain_files[path, name] = render_file(path, values, name)
        return self._plain_files[path, name]

    def _locate(self, source: SourceEntry, values: Mapping[str, Any]) -> tuple[Path, PurePosixPath]:
        """The folder that a source's name starts at, and that name."""
        relative = PurePosixPath(render_text(source.file, values).replace("\\", "/"))
        if source.lender == SOC_LENDER:
            # Under the SoC's own name for it, so that a design compiles it once.
            folder, relative = data_root() / "rtl_templates", SOC_LENDER / relative
        elif source.lender is None or source.lender in self._catalog:
            folder = self._catalog[source.lender].folder if source.lender else self.folder
        else:
            raise ValueError(f"no accelerator is named '{source.lender}'. Known: {listing(self._catalog)}.")
        return folder, relative


def load_accelerators(extra_paths: Iterable[Path] = ()) -> dict[str, Accelerator]:
    """The built-in accelerators and the user's, by name."""
    catalog: dict[str, Accelerator] = {}
    for folder in find_folders([data_root() / "rtl_templates" / "accelerators", *extra_paths], MANIFEST_NAME):
        accelerator = Accelerator(folder, catalog)
        if accelerator.name in catalog and not catalog[accelerator.name].manifest.gives_way:
            raise InputError(
                f"{folder / MANIFEST_NAME}: the name '{accelerator.name}' is taken by "
                f"{catalog[accelerator.name].folder}; give this one another"
            )
        catalog[accelerator.name] = accelerator
    return catalog
