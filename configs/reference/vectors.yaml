# Every way to attach Keccak, for `pqdse verify`.
name: vectors
designs:
  - {}
  - keccak: {coupling: [mmio, dma, coprocessor, tight]}
  - shake: {coupling: [dma, mmio]}
  - keccak_serial: {}
  - {keccak: {coupling: dma}, ntt: {}, ise: {}}
  - {stream: {}, software: tuned}
