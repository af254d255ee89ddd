"""The JSON Schema that editors use. `python -m bookmaker.spec.schema` prints it."""

import json
from typing import Any

from bookmaker.spec.settings import Settings


def schema_text() -> str:
    schema: dict[str, Any] = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **Settings.model_json_schema(),
    }
    sections = schema["properties"]["sections"]
    sections["items"] = {"anyOf": [sections["items"], {"$ref": "#/$defs/TextPage"}]}
    return json.dumps(schema, indent=1) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
