# Whether stream routes on sky130hd without lowering the system clock.
name: stream-sky130
designs: [{}, stream: {}]
software: tuned
workloads: [mlkem512]
targets: [sky130hd]
effort: groute
timing: slack
