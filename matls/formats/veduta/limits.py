"""The largest texture that the engine builds."""

LARGEST_SIDE = 4096
LARGEST_IMAGE_SIDE = 8192
MOST_LAYERS = 64
MOST_FRAMES = 256
# In bytes. This one is ours, and not the engine's.
LARGEST_IMAGE_FILE = 1 << 30
