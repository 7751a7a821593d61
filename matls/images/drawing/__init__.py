"""Draws looks. Every module here is heavy."""

import os

# The sums here are small; a pool of threads for them would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
