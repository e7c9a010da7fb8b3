"""One reviewer's publications as BibTeX. The file is named after them."""

import logging
import re
from pathlib import PurePath

from peerdesk.files.sheet import Sheet, pack
from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem


def is_bibtex(text: str) -> bool:
    return bool(re.match(r"(?:\s*%[^\n]*\n)*\s*@\w+\s*[{(]", text[:5000]))


def read_bibtex(text: str, file: str) -> Sheet:
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.middlewares import LatexDecodingMiddleware
    from bibtexparser.model import DuplicateBlockKeyBlock

    logging.getLogger("bibtexparser").setLevel(logging.ERROR)
    library = parse_string(text, append_middleware=[LatexDecodingMiddleware()])
    if broken := [block for block in library.failed_blocks if not isinstance(block, DuplicateBlockKeyBlock)]:
        raise InputError(
            Problem("This BibTeX entry can't be read. Check its braces.", Place(file, row=block.start_line))
            for block in broken
        )
    name = PurePath(file).stem
    reviewer = name if name.startswith("~") or "@" in name else name.replace("_", " ")
    entries = [
        {field.key.casefold(): str(field.value) for field in entry.fields} for entry in library.entries
    ]
    rows = [
        (reviewer, " ".join(each["title"].split()), each.get("abstract", ""))
        for each in entries
        if "title" in each
    ]
    return Sheet(file, "publications", tuple(map(pack, [("reviewer", "title", "abstract"), *rows])))
