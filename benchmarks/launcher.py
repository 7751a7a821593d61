"""Runs a command into a pipe, and prints its status, milliseconds and peak megabytes.

A child's peak memory starts at its parent's, so the parent must be as small as this.
"""

import os
import sys
import time

assert sys.platform != "win32", "the benchmarks need Linux or macOS"

reading, writing = os.pipe()
into_pipe = [(os.POSIX_SPAWN_DUP2, writing, 1), (os.POSIX_SPAWN_DUP2, writing, 2)]
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=into_pipe)
os.close(writing)
tail = b""
while piece := os.read(reading, 1 << 16):
    tail = piece[-500:]
_, status, usage = os.wait4(child, 0)
elapsed = time.perf_counter() - start
megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
print(os.waitstatus_to_exitcode(status), elapsed * 1000, megabytes)
os.write(2, tail)
