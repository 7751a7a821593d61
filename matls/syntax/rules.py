"""The rules about a file's text that all engines share."""

from matls.core.findings import ERROR, WARNING, Example, Rule, Sample, vmat_example

_PATH = "assets/materials/crate.vmat"
_TEXT = '{"veduta": "material/1"}\n'
_CLEAN = vmat_example('"unlit": true')


def _saved_as(description: str, data: bytes) -> Example:
    return {_PATH: Sample(description, lambda: data)}


NOT_CHECKED = Rule(
    "not-checked",
    ERROR,
    """A check could not run: the file passes one of matlint's limits, or the shader compiler
    failed to load or overran. The engine may well take the file; this error is matlint's own, so
    that nothing passes unchecked.""",
    bad={_PATH: Sample("arrays nested 300 deep", lambda: b'{"veduta": ' + b"[" * 300)},
    good=_CLEAN,
)
WRONG_ENCODING = Rule(
    "wrong-encoding",
    ERROR,
    """The file is UTF-16, or not text at all. The engines read UTF-8. Windows PowerShell's `>`
    and Notepad's "Unicode" both write UTF-16.""",
    bad={_PATH: Sample("a material saved as UTF-16", lambda: _TEXT.encode("utf-16"))},
    good=_CLEAN,
)
MERGE_CONFLICT = Rule(
    "merge-conflict",
    ERROR,
    """The file still has the markers of a git merge, so it holds two versions at once. Nothing else
    is reported in it, and it is never fixed or formatted, until one version is chosen.""",
    bad=vmat_example('\n<<<<<<< HEAD\n"cull": "none"\n=======\n"cull": "back"\n>>>>>>> topic\n'),
    good=vmat_example('"cull": "none"'),
)
BYTE_ORDER_MARK = Rule(
    "byte-order-mark",
    ERROR,
    """The file starts with a byte order mark, which editors hide and the engine refuses. Save it
    as "UTF-8", not "UTF-8 with BOM".""",
    bad=_saved_as("a material saved as UTF-8 with BOM", b"\xef\xbb\xbf" + _TEXT.encode()),
    good=_CLEAN,
    hides_others=True,
)
INVALID_UTF8 = Rule(
    "invalid-utf8",
    WARNING,
    """A string holds bytes that are not UTF-8, usually an accent saved as Windows-1252. It is an
    error where the engine refuses the file, and a warning where it reads each such byte as the
    replacement character.""",
    bad={
        "veduta.json": Sample(
            'a manifest whose title is "Café", saved as Windows-1252',
            lambda: b'{"veduta": "project/1", "name": "g", "engine": "v2.0.0", "title": "Caf\xe9"}',
        )
    },
    good={
        "veduta.json": '{"veduta": "project/1", "name": "g", "engine": "v2.0.0", "title": "Café"}'
    },
)
INVALID_JSON = Rule(
    "invalid-json",
    ERROR,
    """The text is not JSON. Keys and strings take double quotes, every key needs a colon and a
    value, and every bracket must be closed.""",
    bad=vmat_example("\"alpha\": 'blend'"),
    good=vmat_example('"alpha": "blend"'),
    hides_others=True,
)
TRAILING_COMMA = Rule(
    "trailing-comma",
    ERROR,
    "JSON allows a comma only between two members or elements.",
    bad=vmat_example('"unlit": true,'),
    good=_CLEAN,
    hides_others=True,
)
MISSING_COMMA = Rule(
    "missing-comma",
    ERROR,
    "Two members or elements follow each other with no comma between them.",
    bad=vmat_example('"unlit": true "cull": "none"'),
    good=vmat_example('"unlit": true, "cull": "none"'),
    hides_others=True,
)
JSON_COMMENT = Rule(
    "json-comment",
    ERROR,
    "The engines read strict JSON, which has no comments.",
    bad=vmat_example('"unlit": true /* glows */'),
    good=_CLEAN,
    hides_others=True,
)
DUPLICATE_KEY = Rule(
    "duplicate-key",
    ERROR,
    """One key stands twice in the same object. It is an error where the engine refuses the file,
    and a warning where the last value silently wins.""",
    bad=vmat_example('"cull": "back", "cull": "none"'),
    good=vmat_example('"cull": "none"'),
)

RULES = (
    INVALID_UTF8,
    NOT_CHECKED,
    WRONG_ENCODING,
    MERGE_CONFLICT,
    BYTE_ORDER_MARK,
    INVALID_JSON,
    TRAILING_COMMA,
    MISSING_COMMA,
    JSON_COMMENT,
    DUPLICATE_KEY,
)
