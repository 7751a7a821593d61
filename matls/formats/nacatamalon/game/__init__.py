"""A game as a whole: its folder, what its scenes and project hold, and who uses what.

Shaders and scenes both stand on this, so it knows nothing of shader code and gives no finding.
"""
