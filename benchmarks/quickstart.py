"""The quickstart from an empty folder on two cores, and again: python benchmarks/quickstart.py NEW_FOLDER"""

from timing import fresh_folder, timed_pqdse

if __name__ == "__main__":
    out = fresh_folder()
    timed_pqdse("doctor", "--install", quiet=True)
    for name in ("first run", "second run"):
        cost = timed_pqdse("run", "--out", out, "--cores", "2")
        print(f"{name}: {cost.wall_s:.1f} s, {cost.cpu_s:.1f} s of CPU")
