"""Benchmarks and the fault drill. Each starts its own site on loopback."""
