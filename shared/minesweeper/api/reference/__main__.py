"""Writes the documents into the folder that it is given."""

import json
import sys
from pathlib import Path

from minesweeper.api.reference import asyncapi, openapi

for name, document in (("openapi", openapi.document()), ("asyncapi", asyncapi.document())):
    Path(sys.argv[1], f"{name}.json").write_text(json.dumps(document, indent=1) + "\n")
