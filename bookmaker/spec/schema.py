"""The JSON Schema that editors use. `python -m bookmaker.spec.schema` prints it."""

import json

from bookmaker.spec.settings import Settings


def schema_text() -> str:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **Settings.model_json_schema(),
    }
    return json.dumps(schema, indent=1) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
