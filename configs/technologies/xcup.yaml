name: xcup
kind: fpga
summary: AMD UltraScale+, as Yosys maps it; not placed or timed.
aliases: [ultrascale+, ultrascaleplus]
target_clock_mhz: 50
fpga: {family: xcup, level_ns: 0.4}
