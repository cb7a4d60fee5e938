rule synth:
    """Maps a block to standard cells or FPGA primitives with Yosys."""
    input:
        sweep.needs("synth"),
    output:
        stamp=touch("done/synth/{key}"),
    log:
        "logs/synth/{key}.log",
    priority: sweep.priority("synth")
    params:
        command=sweep.job_command("synth"),
    shell:
        "{params.command} > {log:q} 2>&1"
