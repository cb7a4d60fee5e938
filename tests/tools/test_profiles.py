import re

from ruamel.yaml import YAML

from pqdse.paths import data_root


def test_the_slurm_profile_gives_every_submitted_rule_threads_memory_and_time():
    texts = "\n".join(file.read_text() for file in data_root().glob("flows/*/*.smk"))
    rules = re.findall(r"(?ms)^rule (\w+):(.*?)(?=^rule |\Z)", texts)
    submitted = {name for name, body in rules if "localrule: True" not in body}
    profile = YAML(typ="safe").load(data_root() / "configs/profiles/slurm/config.yaml")
    assert "openroad" in submitted
    assert set(profile["set-threads"]) == set(profile["set-resources"]) == submitted
    assert all({"mem_mb", "runtime"} <= set(limits) for limits in profile["set-resources"].values())
