"""Writes a batch of files into a new folder, under names that can't leave it."""

import re
from collections.abc import Iterable
from itertools import count
from operator import methodcaller
from pathlib import Path

from peerdesk.files.paths import exists
from peerdesk.files.writing.atomic import save
from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem

_LONGEST_STEM = 50


def safe_stem(text: str) -> str:
    return re.sub(r"[^\w@-]+", " ", text).strip()[:_LONGEST_STEM].strip() or "unnamed"


def write_folder(parent: Path, name: str, files: Iterable[tuple[str, str, bytes]]) -> Path:
    """`files` are (any text to name it by, ending, contents).

    The folder is new, so no returned sheet is overwritten.
    """
    folder = next(path for n in count(1) if not exists(path := parent / (name if n == 1 else f"{name} {n}")))
    for number, (stem, ending, contents) in enumerate(files, 1):
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(
                Problem(f"This folder can't be made: {error.strerror}.", Place(str(folder)))
            ) from None
        # The number keeps namesakes apart, and keeps off names that Windows reserves.
        save(
            folder / f"{number:03} {safe_stem(stem)}{ending}",
            methodcaller("write", contents),
            is_folder_new=True,
        )
    return folder
