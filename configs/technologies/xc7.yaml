name: xc7
kind: fpga
summary: AMD 7-series, as Yosys maps it; not placed or timed.
aliases: [artix7, zynq7000]
target_clock_mhz: 50
fpga: {family: xc7, level_ns: 0.7}
