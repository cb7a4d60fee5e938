# What clock gating saves beside a unit that is mostly idle.
name: gating
designs:
  - keccak: {}
workloads: [mlkem512]
targets: [sky130hd]
effort: groute
timing: slack
clock_gating: [false, true]
energy: true
