"""Simulated cameras, for tests and benchmarks."""
