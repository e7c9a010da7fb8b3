"""The project file's schema, and a sample that uses all of it.

After a change to the format that is not yet released: python -m tests.workflow.storage.schema
"""

import json
import tempfile
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from peerdesk.workflow.storage.encoding import ARRAY, stored_fields
from peerdesk.workflow.storage.migrations import FORMAT_VERSION
from peerdesk.workflow.storage.saving import save_project
from peerdesk.workflow.storage.stored import StoredProject
from tests.workflow.storage.full_project import full_project

SAMPLES = Path(__file__).parent / "samples" / f"format{FORMAT_VERSION}"


def schema():
    """Every record's fields with their types, and every enum's values."""
    found = {}

    def describe(kind):
        origin, parts = get_origin(kind), get_args(kind)
        if origin is ARRAY:
            return "array"
        if origin in (Union, UnionType):
            return " or ".join(map(describe, parts))
        if origin:
            return f"{origin.__name__}[{', '.join(map(describe, parts))}]"
        if kind in (..., Any, NoneType):
            return {...: "...", Any: "any", NoneType: "null"}[kind]
        if is_dataclass(kind):
            hints = get_type_hints(kind)
            found[kind.__name__] = {each.name: describe(hints[each.name]) for each in stored_fields(kind)}
        elif issubclass(kind, Enum):
            found[kind.__name__] = [member.value for member in kind]
        return kind.__name__

    describe(StoredProject)
    return dict(sorted(found.items()))


if __name__ == "__main__":
    SAMPLES.mkdir(exist_ok=True)
    (SAMPLES / "schema.json").write_text(json.dumps(schema(), indent=1) + "\n", encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        save_project(full_project(Path(folder)), SAMPLES / "every-field.peerdesk")
