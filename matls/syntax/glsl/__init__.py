"""GLSL ES 3.00, as WebGL 2 reads it."""
