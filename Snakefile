"""Runs a pqdse sweep. `pqdse run X` starts this; so does `snakemake --cores 2 --configfile X`."""

from pqdse.workflow.rules import Workflow, drop_default_rate_limit

sweep = Workflow.open(workflow.configfiles, config)


workdir: sweep.desk.run_folder


wildcard_constraints:
    key="[0-9a-f]{16}",


localrules:
    all,


rule all:
    input:
        sweep.targets(),
    default_target: True


include: "flows/simulate/rules.smk"
include: "flows/synth/rules.smk"
include: "flows/openroad/rules.smk"
include: "flows/librelane/rules.smk"
include: "flows/energy/rules.smk"
include: "flows/report/rules.smk"


onstart:
    drop_default_rate_limit(workflow.scheduler)


onsuccess:
    sweep.finish(workflow.cores)
