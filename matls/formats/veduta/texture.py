"""`.vtex`: a texture, with all of its rules."""

from matls.formats.veduta import images, pixel_advice, sheets, texture_advice, texture_fields
from matls.formats.veduta.source import SourceKind

TEXTURE = SourceKind(
    "texture",
    *texture_fields.FIELDS,
    starter='  "size": [${1:64}, ${2:64}],\n'
    '  "layers": [\n    { "type": "solid", "color": "${3:#808080}" }$0\n  ]',
    checks=[*sheets.CHECKS, *images.CHECKS, *texture_advice.CHECKS, *pixel_advice.CHECKS],
)
