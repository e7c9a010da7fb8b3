"""One paper or reviewer that two tables describe, as a platform's CSV and JSON downloads do."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from peerdesk.model.people import each_name_once, person_key, plain_words
from peerdesk.model.workshop import AnyEntry, Entry, Paper

_DETAILS = {
    "reviews_needed": "number of reviews",
    "min_load": "minimum load",
    "max_load": "maximum load",
    "author_emails": "addresses",
}


def disagreement(earlier: Entry, later: Entry) -> str:
    """The first detail of which only one version can be right. Empty if they can be combined."""
    is_one = _is_certainly_one(earlier, later)
    fields = (field for field in _differing(earlier, later) if not (is_one and _can_have_both(later, field)))
    return next((_DETAILS.get(field, field) for field in fields), "")


def combined(earlier: Entry, later: Entry) -> Entry:
    """Nothing that either says is dropped, since it may show a conflict."""
    details = _given(later) | _given(earlier)
    for field in _differing(earlier, later):
        details[field] = _both(field, getattr(earlier, field), getattr(later, field))
    return replace(earlier, **details, extras=tuple((dict(later.extras) | dict(earlier.extras)).items()))


def _given(entry: Entry) -> dict[str, Any]:
    blank = vars(type(entry)(""))
    return {
        field: value for field, value in vars(entry).items() if value != blank[field] and field != "extras"
    }


def _differing(earlier: Entry, later: Entry) -> Iterator[str]:
    known = _given(earlier)
    return (field for field, value in _given(later).items() if known.get(field, value) != value)


def _is_certainly_one(earlier: Entry, later: Entry) -> bool:
    """The id is not enough, because each track may number its own."""
    return bool(_called(earlier)) and _called(earlier) == _called(later)


def _called(entry: AnyEntry) -> str:
    return " ".join(plain_words(entry.title)) if isinstance(entry, Paper) else person_key(entry.name)


def _can_have_both(entry: Entry, field: str) -> bool:
    is_a_list = isinstance(getattr(entry, field), tuple) and field != "tracks"
    return is_a_list or field in ("title", "name", "family_name", "abstract", "affiliation")


def _both(field: str, first: Any, second: Any) -> Any:
    if field == "authors":
        return tuple(each_name_once(list(dict.fromkeys((*first, *second)))))
    if isinstance(first, tuple):
        return tuple(dict.fromkeys((*first, *second)))
    if field == "affiliation":
        return f"{first}; {second}"
    return max(first, second, key=len) if field == "abstract" else first
