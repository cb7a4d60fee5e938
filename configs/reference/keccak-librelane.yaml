# The one-round Keccak block through LibreLane's whole Classic flow. About an hour on one core.
name: keccak-librelane
designs:
  - keccak: {coupling: mmio, rounds_per_cycle: 1, buffers: 0}
scope: units
targets: [sky130hd]
backend: librelane
effort: route
timing: slack
