rule activity:
    """Replays a workload's traffic on a block's netlist."""
    input:
        sweep.needs("activity"),
    output:
        stamp=touch("done/activity/{key}"),
    log:
        "logs/activity/{key}.log",
    priority: sweep.priority("activity")
    params:
        command=sweep.job_command("activity"),
    shell:
        "{params.command} > {log:q} 2>&1"


rule power:
    """Turns switching activity into energy with OpenSTA."""
    input:
        sweep.needs("power"),
    output:
        stamp=touch("done/power/{key}"),
    log:
        "logs/power/{key}.log",
    priority: sweep.priority("power")
    params:
        command=sweep.job_command("power"),
    shell:
        "{params.command} > {log:q} 2>&1"
