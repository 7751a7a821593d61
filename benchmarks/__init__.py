"""Times matlint and matls beside their peers: `python -m benchmarks`."""
