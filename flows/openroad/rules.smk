rule openroad:
    """Implements a mapped block with OpenROAD."""
    input:
        sweep.needs("openroad"),
    output:
        stamp=touch("done/openroad/{key}"),
    log:
        "logs/openroad/{key}.log",
    priority: sweep.priority("openroad")
    params:
        command=sweep.job_command("openroad"),
    shell:
        "{params.command} > {log:q} 2>&1"
