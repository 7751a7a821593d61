"""JavaScript's `JSON.parse`, on text that was decoded leniently: graphs, scenes and projects."""

from matls.core.findings import WARNING
from matls.syntax.json import Dialect, Json

JSON = Json(
    Dialect(
        byte_order_mark=None,
        duplicate_keys=WARNING,
        invalid_utf8=WARNING,
        keeps_lone_surrogates=True,
        first_fault_only=True,
        number_text=True,
    )
)
