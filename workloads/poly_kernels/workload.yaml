workloads:
  poly_kernels: {summary: "ML-KEM's NTT, inverse NTT and base multiplication, each of one polynomial in RAM."}
operations:
  ntt: {calls: [poly_ntt], max_cycles: 400000}
  intt: {calls: [poly_intt], max_cycles: 400000}
  basemul: {calls: [poly_basemul], max_cycles: 400000}
