"""The cost of planning large sweeps: python benchmarks/planning.py NEW_FOLDER"""

import json

from timing import fresh_folder, timed_pqdse

# Each of these is different hardware, which is what planning pays for.
THOUSAND = {
    "keccak": {"coupling": ["mmio", "dma"], "rounds_per_cycle": [1, 2, 3, 4, 6], "buffers": [0, 2]},
    "ntt": [
        False,
        {
            "coupling": ["mmio", "dma"],
            "butterflies": [1, 2, 4],
            "basemul": [True, False],
            "reduction": ["montgomery", "barrett"],
        },
    ],
    "ise": [False, True],
}
TEN_THOUSAND = THOUSAND | {"software": ["plain", "tuned"], "core": {"ram_wait_states": [0, 1, 2, 3, 4]}}

if __name__ == "__main__":
    out = fresh_folder()
    for count, grid in ((1000, THOUSAND), (10_000, TEN_THOUSAND)):
        config = out / f"designs{count}.json"
        config.write_text(json.dumps({"designs": grid, "workloads": "mlkem512", "targets": "nangate45"}))
        cost = timed_pqdse("run", config, "--out", out, "--dry-run", quiet=True)
        print(f"{count:,} designs: {cost.wall_s:.1f} s, {cost.cpu_s:.1f} s of CPU, {cost.peak_mb:.0f} MB")
