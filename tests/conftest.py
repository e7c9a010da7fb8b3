import os
import random
import secrets

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def write(tmp_path):
    """Writes a text file, bytes, or a workbook given as {sheet name: rows}."""

    def write_file(name, contents):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, dict):
            from openpyxl import Workbook

            book = Workbook()
            book.remove(book.active)
            for title, rows in contents.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    return write_file


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """A draw without a given seed would otherwise differ between runs, and so would what follows from it."""
    monkeypatch.setattr(secrets, "randbelow", random.Random(0).randrange)
