# The error of adding up blocks, against the same design implemented flat.
name: flat
designs:
  - keccak: {}
targets: [nangate45]
effort: groute
timing: slack
scope: [blocks, soc]
