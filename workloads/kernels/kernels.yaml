# The kernels that kernels.h declares.
#   group        its line in the cycle profile
#   calls        the kernels that its software version is sure to use when a driver provides them
#   tuned_calls  the same for its tuned version, where they differ
#   requires     the kernels that a driver must provide along with it
kernels:
  keccak_f1600: {group: hashing, calls: [rol64]}
  rol64: {group: hashing}
  sponge_init: {group: hashing, requires: &sponge [sponge_init, sponge_absorb, sponge_finish, sponge_squeeze, sponge_release]}
  sponge_absorb: {group: hashing, requires: *sponge}
  sponge_finish: {group: hashing, requires: *sponge}
  sponge_squeeze: {group: hashing, calls: [keccak_f1600], requires: *sponge}
  sponge_release: {group: hashing, requires: *sponge}
  sponge_hash: {group: hashing, calls: *sponge}

  montgomery_reduce: {group: arithmetic}
  barrett_reduce: {group: arithmetic}
  poly_ntt: {group: ntt, calls: [montgomery_reduce, barrett_reduce]}
  poly_intt: {group: ntt, calls: [montgomery_reduce, barrett_reduce], tuned_calls: [montgomery_reduce]}
  poly_basemul: {group: arithmetic, calls: [montgomery_reduce, barrett_reduce], tuned_calls: [montgomery_reduce]}
  poly_mac: {group: arithmetic, calls: [poly_basemul, poly_add]}
  poly_add: {group: arithmetic}
  poly_sub: {group: arithmetic}

  poly_cbd: {group: sampling}
  poly_rej_uniform: {group: sampling}

  poly_encode: {group: packing}
  poly_decode: {group: packing}
  poly_compress: {group: packing}
  poly_decompress: {group: packing}

  poly_sample_noise: {group: sampling, calls: [sponge_hash, poly_cbd]}
  poly_mac_sampled:
    group: sampling
    calls: [sponge_init, sponge_absorb, sponge_finish, sponge_squeeze, sponge_release, poly_rej_uniform, poly_mac]
  poly_mac_encoded: {group: arithmetic, calls: [poly_decode, poly_mac]}
  poly_encode_product: {group: packing, calls: [poly_mac_sampled, poly_encode]}
  poly_compress_noisy: {group: packing, calls: [poly_sample_noise, poly_decompress, poly_add, poly_compress]}
  poly_recover_message: {group: packing, calls: [poly_decompress, poly_sub, poly_compress]}
  bytes_copy: {group: other}
  bytes_replace_if_different: {group: other}

  kernel_sync:
    group: waiting
    requires:
      - sponge_hash
      - poly_ntt
      - poly_intt
      - poly_encode
      - poly_decompress
      - poly_sample_noise
      - poly_mac_sampled
      - poly_mac_encoded
      - poly_encode_product
      - poly_compress_noisy
      - poly_recover_message
      - bytes_copy
      - bytes_replace_if_different
