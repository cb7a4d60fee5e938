rule merge:
    """Writes the tables from the jobs' records."""
    input:
        sweep.all_jobs(),
    output:
        stamp=touch("done/merge"),
    log:
        "logs/merge.log",
    localrule: True
    params:
        command=sweep.step_command("merge"),
    shell:
        "{params.command} > {log:q} 2>&1"


rule report:
    """Draws the figures and the page from the tables."""
    input:
        rules.merge.output.stamp,
    output:
        stamp=touch("done/report"),
    log:
        "logs/report.log",
    localrule: True
    params:
        command=sweep.step_command("report"),
    shell:
        "{params.command} > {log:q} 2>&1"
