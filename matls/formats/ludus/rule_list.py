"""Every rule that Ludus declares."""

from matls.formats.ludus import rules
from matls.formats.ludus.bundle import rules as bundle_rules
from matls.formats.ludus.scene import kind, materials, names, objects, optics, programs

RULES = (
    bundle_rules.NOT_A_BUNDLE,
    bundle_rules.UNKNOWN_VERSION,
    bundle_rules.BUNDLE_LENGTH,
    bundle_rules.BAD_SIZE,
    bundle_rules.NOT_FINITE,
    bundle_rules.BAD_INDEX,
    bundle_rules.UNUSED_FIELD_SET,
    bundle_rules.SURFACE_MAP_AS_COLOUR,
    bundle_rules.BAD_SOURCE_ID,
    bundle_rules.MODEL_TOO_NEW,
    bundle_rules.MODEL_CONFLICT,
    bundle_rules.DAMAGED_NAME,
    bundle_rules.BAD_PROGRAM,
    bundle_rules.SINGULAR_MATRIX,
    bundle_rules.EMITS_NOTHING,
    bundle_rules.MASK_WITHOUT_TEXTURE,
    bundle_rules.UNRESOLVED_MODEL,
    bundle_rules.UNEQUAL_ALPHAS,
    rules.DEGENERATE_CAMERA,
    rules.OVER_LIMIT,
    kind.FORMAT_NOT_FIRST,
    materials.BRDF_NAME,
    materials.CANNOT_BE_COOKED,
    materials.UNDECLARED_MATERIAL,
    materials.UNUSED_MATERIAL,
    names.DUPLICATE_NAME,
    objects.BAD_POLYGON,
    optics.BAD_APERTURE,
    programs.MISSING_PARAMETER,
    programs.PROGRAM_TOO_LARGE,
    programs.UNUSED_PARAMETER,
)
