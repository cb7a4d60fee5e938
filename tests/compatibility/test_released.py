"""What users wrote and stored with format 1 (commit 775e725) keeps working. format1/ is as it wrote it."""

import json
import shutil
from importlib import import_module
from pathlib import Path

import pytest

import pqdse
from commands import read_rows
from pqdse.base.paths import data_root
from pqdse.catalog.accelerators import load_accelerators
from pqdse.catalog.manifest import Hints
from pqdse.catalog.workloads import load_workloads
from pqdse.model.columns import COLUMNS
from pqdse.model.plan import PlannedDesign
from pqdse.sweep.reading import load_sweep
from unit_bench import build_benches, lint_unit

HERE = Path(__file__).parent


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(HERE / "format1", tmp_path / "format1")


def test_released_designs_keep_their_names_and_ids():
    designs = load_sweep(HERE / "released_designs.yaml").designs()
    today = [{"variant": design.variant, "design_id": design.design_id} for design in designs]
    assert today == read_rows(HERE / "released_designs.csv")


@pytest.mark.parametrize(
    "module, names",
    [
        ("pqdse", "load pareto plot __version__"),
        ("pqdse.errors", "InputError"),
        ("pqdse.check.cases", "Case Skip Vector VectorCase word"),
        ("pqdse.cli", "main"),
    ],
)
def test_released_names_can_be_imported(module, names):
    assert [name for name in names.split() if not hasattr(import_module(module), name)] == []


def test_the_api_raises_the_released_error(tmp_path):
    from pqdse.errors import InputError

    with pytest.raises(InputError):
        pqdse.load(tmp_path / "nothing")


def test_released_columns_remain_in_their_order():
    released = [
        name for name in read_rows(HERE / "format1" / "results.csv")[0] if "keccak_serial." not in name
    ]
    assert [name for name in COLUMNS if name in released] == released


@pytest.mark.parametrize("table", ["results", "blocks", "area_breakdown", "profile"])
def test_every_stored_cell_is_read_as_it_was_written(folder, table):
    loaded, stored = getattr(pqdse.load(folder), table), read_rows(folder / f"{table}.csv")
    assert len(loaded) == len(stored) > 0
    for index, row in enumerate(stored):
        for column, text in row.items():
            value = loaded[column][index]
            assert not text or str(value).lower() == text.lower() or value == float(text), column


def test_the_stored_front_is_found_and_drawn_again(folder):
    front = pqdse.pareto(folder)
    assert list(front["design_id"]) == [row["design_id"] for row in read_rows(folder / "pareto.csv")]
    assert len(pqdse.plot(folder, target="xc7").data) == 2


def test_the_commands_open_it_and_leave_its_tables_alone(folder, command):
    before = (folder / "results.csv").read_bytes()
    assert command("report", folder)[0] == 0
    assert (folder / "report.html").is_file() and (folder / "results.csv").read_bytes() == before
    row = read_rows(folder / "results.csv")[0]
    status, printed = command("explain", row["variant"], "latency_us", folder, "--target", "xc7")
    assert status == 0 and row["cycles"] in printed.replace(",", "")


def test_its_config_still_reads(folder, tmp_path):
    config = tmp_path / "again.json"
    config.write_text(json.dumps(json.loads((folder / "manifest.json").read_text())["config"]))
    ids = {row["design_id"] for row in read_rows(folder / "results.csv")}
    assert {design.design_id for design in load_sweep(config).designs()} == ids


def test_the_released_glitch_hint_is_still_accepted():
    assert Hints.model_validate({"glitch_dominated": "rounds_per_cycle > 1"})
    stored = {"columns": {}, "glitch_dominated": True, "has_unit_rate": False, "checks": [], "builds": []}
    assert "glitch_dominated" not in PlannedDesign.model_validate(stored).model_dump()


def test_a_users_folders_keep_names_that_pqdse_took_later(tmp_path):
    unit = shutil.copytree(data_root() / "rtl_templates/accelerators/shake", tmp_path / "unit")
    manifest = unit / "accelerator.yaml"
    manifest.write_text(manifest.read_text().replace("name: shake", "name: keccak_masked"))
    assert load_accelerators([unit])["keccak_masked"].folder == unit

    own = shutil.copytree(data_root() / "workloads/keccak_f1600", tmp_path / "own")
    (own / "workload.yaml").write_text(
        "workloads: {PRF: {}}\nkernels: {slh_wots_sign: {group: ntt}}\noperations: {permute: {}}\n"
    )
    workloads = load_workloads([own])
    assert workloads.resolve("prf").folder.path == own
    assert workloads.kernels.kernels["slh_wots_sign"].group == "ntt"
    assert "slhdsa_shake_128f" not in workloads.names
    workloads.kernels.check_driver(load_accelerators()["keccak"].unit({}))

    copy = shutil.copytree(data_root() / "workloads/prf", tmp_path / "copy")
    assert load_workloads([copy]).resolve("prf").folder.path == copy


def test_a_manifest_borrows_the_stream_unit_by_its_released_file_names(tmp_path):
    parts = "pkg fifo control reader port sponge unpack pack multiplier butterfly twiddles arithmetic unit"
    sources = [{"file": f"keccak_{part}.sv", "from": "keccak"} for part in ("pkg", "round", "rounds")]
    sources += [{"file": f"stream_{part}.sv", "from": "stream"} for part in parts.split()]
    rtl = {"top": "stream_unit", "sources": sources}
    manifest = {"name": "mine", "attach": {"slave": True, "master": True, "interrupt": True}, "rtl": rtl}
    (tmp_path / "accelerator.yaml").write_text(json.dumps(manifest))
    catalog = load_accelerators([tmp_path])
    borrowed, built_in = ({f.name: f.text for f in catalog[name].unit({}).rtl} for name in ("mine", "stream"))
    assert "module stream_fifo" in borrowed.pop("stream_fifo.sv")
    assert borrowed == built_in


QUEUE = """module queue (
    input logic clk_i, rst_ni, req_i, we_i,
    input logic [15:0] addr_i, input logic [3:0] be_i, input logic [31:0] wdata_i,
    output logic gnt_o, rvalid_o, busy_o, output logic [31:0] rdata_o
);
  logic ready, valid, unused;
  logic [29:0] head;
  assign {gnt_o, busy_o, unused} = {2'b10, ^{addr_i, be_i, wdata_i[31:30]}};
  stream_fifo #(.Width(30), .Depth(3)) u_fifo (
      .clk_i, .rst_ni, .push_i(req_i && we_i && ready), .data_i(wdata_i[29:0]), .ready_o(ready),
      .pop_i(req_i && !we_i && valid), .data_o(head), .valid_o(valid));
  always_ff @(posedge clk_i or negedge rst_ni)
    if (!rst_ni) {rvalid_o, rdata_o} <= '0;
    else {rvalid_o, rdata_o} <= {req_i, !ready, valid, valid ? head : 30'd0};
endmodule
"""


def test_the_borrowed_stream_fifo_is_still_a_queue_with_its_released_ports(tmp_path, graph):
    rtl = {"top": "queue", "sources": [{"file": "stream_fifo.sv", "from": "stream"}, "queue.sv"]}
    (tmp_path / "queue.sv").write_text(QUEUE)
    (tmp_path / "accelerator.yaml").write_text(
        json.dumps({"name": "q", "attach": {"slave": True}, "rtl": rtl})
    )
    unit = load_accelerators([tmp_path])["q"].unit({})
    lint_unit(graph, unit)
    (bench,) = build_benches(graph, [unit])
    full, valid = 1 << 31, 1 << 30
    for first in (10, 20):
        bench.write(0, range(first, first + 4), step=0)
        assert bench.read(0, 4, step=0) == [full | valid | first, valid | first + 1, valid | first + 2, 0]


def test_a_renamed_driver_file_is_still_borrowed_by_its_former_name(tmp_path):
    files = {
        "lender/accelerator.yaml": "{name: lender,"
        " rtl: {top: t, sources: t.v, former_sources: {old.c: new.c}}}",
        "lender/t.v": "module t (input a, output y); assign y = a; endmodule",
        "lender/new.c": "int moved;",
        "user/accelerator.yaml": "{name: user, rtl: {top: t, sources: [{file: t.v, from: lender}]},"
        " driver: {sources: [{file: old.c, from: lender}]}}",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (source,) = load_accelerators([tmp_path])["user"].unit({}).driver
    assert source.text == "int moved;"
