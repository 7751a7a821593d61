"""What `matlint.toml` may set in its `[dyingstar]` table."""

from matls.core.settings import NumberOption

DENSITY_TARGET = NumberOption(
    "texel-density-target", 1024, "The pixels per metre that maps should have.", at_least=1
)
DENSITY_TOLERANCE = NumberOption(
    "texel-density-tolerance",
    256,
    "How many pixels per metre above or below the target still pass.",
)
