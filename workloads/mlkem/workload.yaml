workloads:
  mlkem512: {summary: ML-KEM-512 (FIPS 203)., parameters: {k: 2, round3: false}}
  mlkem768: {summary: ML-KEM-768 (FIPS 203)., parameters: {k: 3, round3: false}}
  mlkem1024: {summary: ML-KEM-1024 (FIPS 203)., parameters: {k: 4, round3: false}}
  kyber512: {summary: Kyber512 (round 3)., parameters: {k: 2, round3: true}}
  kyber768: {summary: Kyber768 (round 3)., parameters: {k: 3, round3: true}}
  kyber1024: {summary: Kyber1024 (round 3)., parameters: {k: 4, round3: true}}
operations:
  keygen:
    calls: [sponge_hash, poly_sample_noise, poly_ntt, poly_mac_sampled, poly_encode, poly_encode_product, bytes_copy]
    max_cycles: 1500000 * k * k
  encaps:
    calls:
      [sponge_hash, poly_sample_noise, poly_ntt, poly_mac_sampled, poly_mac_encoded, poly_intt, poly_compress_noisy]
    max_cycles: 1500000 * k * k
  decaps:
    calls:
      - poly_decompress
      - poly_ntt
      - poly_mac_encoded
      - poly_intt
      - poly_recover_message
      - sponge_hash
      - poly_sample_noise
      - poly_mac_sampled
      - poly_compress_noisy
      - bytes_replace_if_different
    max_cycles: 1500000 * k * k
  check_encapsulation_key: {timed: false, calls: [poly_decode, poly_encode], max_cycles: 1000000}
  check_decapsulation_key: {timed: false, calls: [sponge_hash], max_cycles: 4000000}
