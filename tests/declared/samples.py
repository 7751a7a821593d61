import json

CONFIG = '[schemas.forge]\nfiles = ["*.mat"]\nschema = "tools/schema.json"\n'
SCHEMA = "tools/schema.json"


def declared(schema, more="", **references):
    """A project whose `.mat` files have this schema."""
    lines = "".join(f'"{field}" = "{template}"\n' for field, template in references.items())
    config = f"{CONFIG}{more}\n[schemas.forge.references]\n{lines}"
    return {"matlint.toml": config, SCHEMA: schema if type(schema) is str else json.dumps(schema)}


def record(**properties):
    return {"type": "object", "properties": properties, "additionalProperties": False}


def places(project, *arguments):
    """Each finding's file, code and underlined text."""
    files = (each["file"] for each in project.findings(*arguments))
    return [(file, *marked) for file, marked in zip(files, project.marked(*arguments), strict=True)]
