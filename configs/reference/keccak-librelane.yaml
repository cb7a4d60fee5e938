# The one-round Keccak block through LibreLane's whole Classic flow. Allow an hour or two on one core.
name: keccak-librelane
designs:
  - keccak: {coupling: mmio, rounds_per_cycle: 1, buffers: 0}
workloads: [keccak_f1600]
scope: units
targets: [sky130hd]
backend: librelane
effort: route
timing: slack
utilisation: 0.16
energy: true
