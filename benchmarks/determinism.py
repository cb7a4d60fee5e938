"""Runs one sweep from nothing on one core and on two: python benchmarks/determinism.py NEW_FOLDER"""

import json

from timing import fresh_folder, timed_pqdse

SWEEP = {
    "designs": {"keccak_serial": {}},
    "workloads": "keccak_f1600",
    "targets": ["nangate45", "xc7"],
    "scope": "units",
    "baselines": [],
    "energy": True,
    "report": {"max_figures": 0},
}

if __name__ == "__main__":
    out = fresh_folder()
    config = out / "sweep.json"
    config.write_text(json.dumps(SWEEP))
    for cores in "12":
        timed_pqdse("run", config, "--out", out / cores, "--cores", cores)
    for table in ("results.csv", "area_breakdown.csv", "profile.csv"):
        if (out / "1" / "sweep" / table).read_bytes() != (out / "2" / "sweep" / table).read_bytes():
            raise SystemExit(f"{table} differs between one core and two")
    print("The tables are the same, byte for byte.")
