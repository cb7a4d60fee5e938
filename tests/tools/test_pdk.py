import shutil

import pytest

from pqdse.errors import InputError, ToolError
from pqdse.tools import sky130_download
from pqdse.tools.digest import file_digest
from pqdse.tools.pdk import choose_asic, find_pdk

CELLS = "sky130_fd_sc_hd"
PINNED = [line.split()[0] for line in sky130_download.PINS_FILE.read_text().splitlines()]
OPEN_PDKS = {
    "liberty": f"libs.ref/{CELLS}/lib/{CELLS}__tt_025C_1v80.lib",
    "tech_lef": f"libs.ref/{CELLS}/techlef/{CELLS}__nom.tlef",
    "cell_lef": f"libs.ref/{CELLS}/lef/{CELLS}.lef",
    "gds": f"libs.ref/{CELLS}/gds/{CELLS}.gds",
    "rules": "libs.tech/openlane/rules.openrcx.sky130A.nom.calibre",
}
ORFS = {
    "liberty": f"lib/{CELLS}__tt_025C_1v80.lib",
    "tech_lef": f"lef/{CELLS}.tlef",
    "cell_lef": f"lef/{CELLS}_merged.lef",
    "gds": f"gds/{CELLS}.gds",
    "rules": "rcx_patterns.rules",
}


def lay_out(root, layout):
    for place in layout.values():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        (root / place).touch()
    return {kind: root / place for kind, place in layout.items()}


@pytest.fixture
def sky130_mirror(sky130_dir, mirror, empty_cache, monkeypatch):
    for location in PINNED:
        served = mirror.folder / location
        served.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(sky130_dir / served.name, served)
    monkeypatch.setenv("PQDSE_SKY130_URL", mirror.url)
    return mirror


@pytest.mark.parametrize("variable", ["PDK_ROOT", "PQDSE_SKY130_DIR"])
@pytest.mark.parametrize(
    ("inside", "layout"),
    [
        ("sky130A", OPEN_PDKS),
        ("ciel/sky130/versions/0fe599b/sky130A", OPEN_PDKS),
        ("flow/platforms/sky130hd", ORFS),
        (".", ORFS),
    ],
)
def test_usual_layouts_are_found(tmp_path, empty_cache, monkeypatch, variable, inside, layout):
    files = lay_out(tmp_path / "my [pdks]" / inside, layout)
    monkeypatch.setenv(variable, str(tmp_path / "my [pdks]"))
    pdk = find_pdk("sky130hd")
    assert pdk.liberty == {"tt_025C_1v80": files["liberty"]}
    assert (pdk.tech_lef, pdk.extraction_rules) == (files["tech_lef"], files["rules"])
    assert (pdk.cell_lefs, pdk.gds) == ((files["cell_lef"],), (files["gds"],))
    assert choose_asic() == ("sky130hd", f"found in {variable}")


def test_a_wrong_sky130_folder_is_an_error_and_not_a_fallback(tmp_path, empty_cache, monkeypatch):
    monkeypatch.setenv("PQDSE_SKY130_DIR", str(tmp_path / "pdk"))
    with pytest.raises(InputError, match="is not a folder"):
        choose_asic()
    files = lay_out(tmp_path / "pdk", ORFS)
    files["tech_lef"].unlink()
    with pytest.raises(InputError, match="lacks its technology LEF"):
        choose_asic()
    files["liberty"].unlink()
    with pytest.raises(InputError, match=f"holds no {CELLS}__tt_025C_1v80.lib"):
        choose_asic()


def test_a_pdk_root_without_sky130_is_passed_over(tmp_path, empty_cache, monkeypatch):
    monkeypatch.setenv("PDK_ROOT", str(tmp_path))
    assert choose_asic()[0] == "nangate45"


def test_the_download_is_fetched_once(sky130_mirror, sky130_dir):
    assert choose_asic()[0] == "sky130hd"
    pdk = find_pdk("sky130hd")
    assert sky130_mirror.requests == [f"/{location}" for location in PINNED]
    assert set(pdk.liberty) == {"tt_025C_1v80", "ss_n40C_1v40", "ff_100C_1v95"}
    assert file_digest(pdk.gds[0]) == file_digest(sky130_dir / f"{CELLS}.gds")
    assert all(value for _, value in pdk)


def test_a_changed_file_is_refused_and_a_later_download_recovers(sky130_mirror):
    served = sky130_mirror.folder / PINNED[-1]
    original = served.read_bytes()
    served.write_bytes(original[:-1])
    with pytest.raises(ToolError, match=f"{served.name} does not have its pinned SHA-256"):
        find_pdk("sky130hd")
    assert choose_asic()[0] == "nangate45"
    served.write_bytes(original)
    find_pdk("sky130hd")
    assert choose_asic()[0] == "sky130hd"


def test_asic_asks_the_network_once_but_an_explicit_sky130hd_never_falls_back(
    mirror, empty_cache, monkeypatch
):
    monkeypatch.setenv("PQDSE_SKY130_URL", mirror.url)
    name, why = choose_asic()
    assert name == "nangate45"
    assert "File not found" in why
    assert choose_asic() == (name, why)
    assert len(mirror.requests) == 1
    with pytest.raises(ToolError, match="PQDSE_SKY130_DIR"):
        find_pdk("sky130hd")


def test_offline_asks_nothing(mirror, empty_cache, monkeypatch):
    monkeypatch.setenv("PQDSE_SKY130_URL", mirror.url)
    monkeypatch.setenv("PQDSE_OFFLINE", "1")
    assert choose_asic()[0] == "nangate45"
    assert mirror.requests == []


def test_nangate45_comes_from_its_wheel():
    pdk = find_pdk("nangate45")
    assert "NAND2_X1" in pdk.cell_lefs[0].read_text()
    assert all(file.is_file() for file in (*pdk.liberty.values(), pdk.tech_lef, *pdk.gds))
