import json
from dataclasses import MISSING, is_dataclass

import numpy as np

from peerdesk.files.containers.archive import opened_archive
from peerdesk.workflow.storage.encoding import decode_as, stored_fields
from peerdesk.workflow.storage.saving import open_project, save_project
from peerdesk.workflow.storage.stored import StoredProject
from tests.workflow.storage.schema import SAMPLES, schema

SAMPLE = SAMPLES / "every-field.peerdesk"


def test_the_schema_is_the_pinned_one():
    """If this fails, the format has changed. docs/project-file.md says what to do."""
    assert schema() == json.loads((SAMPLES / "schema.json").read_bytes())


def fields_in_use(value):
    if is_dataclass(value):
        for each in stored_fields(value):
            held = getattr(value, each.name)
            default = each.default if each.default_factory is MISSING else each.default_factory()
            if isinstance(held, np.ndarray) or held not in (default, None, (), {}):
                yield f"{type(value).__name__}.{each.name}"
            yield from fields_in_use(held)
    elif isinstance(value, dict | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from fields_in_use(item)


def test_the_sample_uses_every_field():
    with opened_archive(SAMPLE) as archive:
        stored = decode_as(StoredProject, archive.document["project"], archive.load_array)
    records = {name: parts for name, parts in schema().items() if isinstance(parts, dict)}
    wanted = {f"{record}.{name}" for record, names in records.items() for name in names}
    assert wanted - set(fields_in_use(stored)) == set()


def test_the_sample_is_saved_again_as_it_was(tmp_path):
    save_project(open_project(SAMPLE), tmp_path / "again.peerdesk")
    with opened_archive(SAMPLE) as first, opened_archive(tmp_path / "again.peerdesk") as second:
        pass
    assert first.document == second.document
