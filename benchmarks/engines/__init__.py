"""Inputs and targets for each engine: see `benchmarks/workload.py`."""
