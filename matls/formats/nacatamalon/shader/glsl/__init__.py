"""The GLSL half, which the engine compiles on WebGL2, a stage at a time."""
