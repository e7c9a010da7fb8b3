"""JSON downloads: HotCRP's papers, OpenReview's assignment, and any list of flat records."""

import json
import re
from collections.abc import Sequence
from typing import Any

from peerdesk.files.limits import refusal
from peerdesk.files.sheet import Sheet, cell_text, pack


def is_json(start: str) -> bool:
    return bool(re.match(r"\s*(\[\s*)?\{", start))


def read_json(text: str, file: str) -> list[Sheet]:
    document = json.loads(text)
    if isinstance(document, dict):
        return [_matcher_assignment(document, file)]
    if all("pid" in record for record in document):
        return _hotcrp_papers(document, file)
    header = list(dict.fromkeys(key for record in document for key in record))
    return [_sheet(file, "", header, [[_text(record.get(key)) for key in header] for record in document])]


def _sheet(file: str, name: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> Sheet:
    return Sheet(file, name, tuple(map(pack, [header, *rows])))


def _text(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    # pretalx gives a text in each language.
    return _text(next(iter(value.values()), "")) if isinstance(value, dict) else cell_text(value)


def _matcher_assignment(panels: dict[str, Any], file: str) -> Sheet:
    try:
        pairs = [(paper, str(entry["user"])) for paper, panel in panels.items() for entry in panel]
    except (TypeError, KeyError):
        raise refusal(
            file, 'This JSON does not map each paper to a list of {"user": …}, as OpenReview\'s does.'
        ) from None
    if "alternate" in file.casefold():
        return Sheet(file, "", ())
    return _sheet(file, "assignment", ("paper", "reviewer"), pairs)


def _hotcrp_papers(records: list[dict[str, Any]], file: str) -> list[Sheet]:
    header = ["paper", "title", "abstract", "authors", "author_emails", "affiliations", "topics"]
    header += ["status", "collaborators"]
    papers, conflicts = [], []
    for record in records:
        id_, authors = str(record["pid"]), record.get("authors", [])
        names = [
            " ".join(filter(None, map(each.get, ("given_name", "first", "family_name", "last"))))
            for each in authors
        ]
        emails = [each["email"] for each in (*authors, *record.get("contacts", [])) if each.get("email")]
        affiliations = [each["affiliation"] for each in authors if each.get("affiliation")]
        # The closing ; keeps a single topic with a comma in one piece.
        topics = "".join(f"{topic};" for topic in record.get("topics", []))
        details = [
            record.get("title"),
            record.get("abstract"),
            names,
            list(dict.fromkeys(emails)),
            affiliations,
        ]
        rest = [record.get("status"), record.get("collaborators")]
        papers.append([id_, *map(_text, details), topics, *map(_text, rest)])
        for email, kind in (record.get("pc_conflicts") or {}).items():
            if kind:
                conflicts.append((id_, email, kind if isinstance(kind, str) else "declared"))
    sheets = [_sheet(file, "papers", header, papers)]
    if conflicts:
        sheets.append(_sheet(file, "conflicts", ("paper", "email", "reason"), conflicts))
    return sheets
