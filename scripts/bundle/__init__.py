"""Builds matls with a Python of its own: `python -m scripts.bundle --out DIR`."""
