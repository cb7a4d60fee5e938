# Dolmeta 2025: one hash, three ways to attach Keccak.
name: couplings-sha3
designs:
  - {}
  - keccak: {coupling: [dma, coprocessor, tight]}
workloads: [{name: sha3_384, message_bytes: 200}]
targets: [xcup]
baselines: [plain]
report: {max_figures: 0}  # `pqdse reproduce` draws them once, from all the sweeps of the paper
