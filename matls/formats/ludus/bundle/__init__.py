"""`.luscn`: a cooked scene, in little-endian records without padding."""
