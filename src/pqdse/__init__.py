"""A design-space explorer for post-quantum cryptography accelerators."""

__version__ = "0.1.0"
