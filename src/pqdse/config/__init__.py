"""Reading sweeps and manifests as people write them."""
