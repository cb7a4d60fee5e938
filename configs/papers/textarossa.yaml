# TEXTAROSSA D2.5: CKKS encryption with the core or the DMA moving the data.
name: textarossa-ckks
designs:
  - rlwe: {coupling: dma, butterflies: [1, 2]}
    shake: {coupling: dma}
  - rlwe: {coupling: mmio, butterflies: 1}
    shake: {coupling: dma}
workloads: [ckks1024, ckks2048, ckks4096, ckks8192, ckks16384]
targets: []
baselines: []
report: {max_figures: 0}  # `pqdse reproduce` draws them once, from all the sweeps of the paper
