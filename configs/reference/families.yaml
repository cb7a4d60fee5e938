# Every accelerator family that serves ML-KEM, on the best software.
name: families
software: tuned
designs:
  - {}
  - keccak: {coupling: [tight, mmio, dma, coprocessor]}
  - keccak_serial: {}
  - shake: {}
  - ntt: {}
  - ise: {}
  - {keccak: {coupling: dma}, ntt: {}, ise: [false, true]}
  - stream: {layers_per_pass: [2, 4]}
workloads: [mlkem512, mlkem768, mlkem1024]
targets: [nangate45, xc7]
effort: synth
timing: slack
pareto:
  operations: [keygen, encaps, decaps]
