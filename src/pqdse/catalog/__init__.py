"""The accelerators and workloads that a sweep can name."""
