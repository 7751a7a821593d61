"""Every rule that LDK declares."""

from matls.formats.ldk import atlas_fields, ignored_keys, material, numbers, paths, regions, scene
from matls.syntax.tml import faults

RULES = (
    atlas_fields.DUPLICATE_REGION,
    atlas_fields.ID_NOT_ISSUED,
    ignored_keys.IGNORED_KEY,
    ignored_keys.KEY_WITHOUT_VALUE,
    material.BAD_ROOT,
    material.NEEDS_TEXTURED_TYPE,
    material.NO_ALBEDO,
    numbers.COLOR_WITHOUT_ALPHA,
    paths.BAD_ASSET_PATH,
    paths.IMAGE_NOT_FOUND,
    paths.MATERIAL_NOT_FOUND,
    paths.PATH_CASE,
    regions.ATLAS_NOT_FOUND,
    regions.FAULTY_ATLAS,
    regions.BAD_REGION_ID,
    regions.REGION_NOT_FOUND,
    scene.DUPLICATE_SLOT,
    faults.INVALID_TML,
)
