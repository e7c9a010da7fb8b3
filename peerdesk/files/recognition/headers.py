"""What a header, or the name of a file or sheet, suggests."""

import re
from collections.abc import Mapping
from functools import lru_cache

from peerdesk.files import vocabulary as words
from peerdesk.files.grades import scale_in_header
from peerdesk.files.values import words_of

_PLAIN_ROLES = {
    header.replace(" ", ""): role
    for role, headers in words.PLAIN_HEADERS.items()
    for header in headers.split(", ")
}
_CUE_WORDS = {word for cue in words.CUES for needed in cue.needs for word in needed}
_BRACKETS = re.compile(r"[(\[].*", re.DOTALL)
_WORD_BREAK = re.compile(
    r"(?<=[a-z])(?=[A-Z][a-zA-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])"
)
_TOP_OF_A_SCALE = re.compile(r"(/|out of )\s*\d+|\((max\w*\.? *)?\d{1,3}( *(pts|points))?\)$", re.IGNORECASE)
_SHORT_FOR_NUMBER = re.compile(r"^(no|nr)\.?(?= of )", re.IGNORECASE)
_TO_THE_AUTHORS = re.compile(r"\b(for|to|with|by) (the )?(author|applicant|speaker|team|proposer|submitter)")
_PASSED_ON_TO_THEM = re.compile(
    r"\b(sen[dt]|shared?|forward(ed)?|shown?|pass(ed)?)\b.* (to|with) them\b"
    r"|\bthey (will )?(see|read|get|receive)\b"
)
_NOT_PLURAL = {"status", "is", "as", "ms", "mrs", "this", "yes", "synopsis", "does", "has", "was"}


@lru_cache(maxsize=1 << 15)
def words_in(text: str) -> tuple[str, ...]:
    """Lower-case and singular: "PaperIDs" gives "paper" and "id"."""
    return tuple(map(_singular, words_of(_WORD_BREAK.sub(" ", text[:400])).split()))


def _singular(word: str) -> str:
    if word in _NOT_PLURAL or len(word) < 3 or not word.endswith("s") or word.endswith("ss"):
        return word
    return f"{word[:-3]}y" if word.endswith("ies") else word[:-1]


def without_brackets(header: str) -> str:
    is_closed = header.rstrip().endswith((")", "]"))
    return (_BRACKETS.sub("", header).rstrip() or header) if is_closed else header


@lru_cache(maxsize=1 << 15)
def plain_role(header: str) -> str:
    """The role of a header that is as plain as the template's, or empty."""
    if header.casefold().startswith("criterion:"):
        return "criterion"
    for text in (header, without_brackets(header)):
        key = words_of(text).replace(" ", "")
        role = _PLAIN_ROLES.get(key) or _PLAIN_ROLES.get(key.removeprefix("#"))
        # A remark in brackets may say that the comments are not for the authors.
        if role and (text == header or role != "comments"):
            return role
    return "prediction" if "other reviewers will" in words_of(header) else ""


@lru_cache(maxsize=1 << 15)
def suggested_roles(header: str) -> tuple[str, ...]:
    """Likeliest first. The words outside brackets speak before those inside."""
    main, whole = set(words_in(without_brackets(header))), set(words_in(header))
    if whole.isdisjoint(_CUE_WORDS):
        return ()
    found = [cue.role for cue in words.CUES if _suggests(cue, main)]
    found += [
        cue.role
        for cue in words.CUES
        if not cue.is_whole and cue.role != "no_conflict" and _suggests(cue, whole)
    ]
    return tuple(dict.fromkeys(found))


def _suggests(cue: words.Cue, header: set[str]) -> bool:
    if header & cue.unless or not all(header & needed for needed in cue.needs):
        return False
    return not cue.is_whole or all(word.isdigit() for word in header.difference(words.FILLER, *cue.needs))


def prose_role(header: str) -> str:
    """Prose is for the authors only if its header plainly says so. Where that is unclear, it waits."""
    if (role := plain_role(header)) in ("comments", "confidential"):
        return role
    main = without_brackets(header)
    if _is_private(header):
        # As in "Feedback to authors (kept confidential from other reviewers)".
        is_torn = _is_addressed_to_authors(main) and not _is_private(main)
        return "text" if is_torn and not _names_the_authors(header.removeprefix(main)) else "confidential"
    return "comments" if _is_addressed_to_authors(header) else "text"


def _is_private(header: str) -> bool:
    found = set(words_in(header))
    return bool(found & (words.PRIVATE - {"only"}) or (found & words.NEGATION and _names_the_authors(header)))


def _names_the_authors(text: str) -> bool:
    return not (words.AUTHOR | words.TEAM).isdisjoint(words_in(text))


def _is_addressed_to_authors(header: str) -> bool:
    found = words_in(header)
    text = " ".join(found)
    is_passed_on = _names_the_authors(header) and _PASSED_ON_TO_THEM.search(text)
    return bool(_TO_THE_AUTHORS.search(text) or is_passed_on) and not set(found) & words.NEGATION


def speaks_of_conflicts(header: str) -> bool:
    return "conflict" in suggested_roles(header)


def is_statistic(header: str) -> bool:
    """Such as "Total", "Average score" or "# of valid reviews"."""
    header = _SHORT_FOR_NUMBER.sub("number", header)
    found = {word for word in words_in(without_brackets(header)) if not word.isdigit()}
    if found & words.COUNT:
        # "Number of reviews" is a count, where "Paper number" is an id.
        counts_something = words_in(header)[0] in words.COUNT or "count" in found
        return (
            counts_something and len(found) < 6 and (found <= {"n", "count"} or bool(found & words.COUNTED))
        )
    is_a_name_too = found in ({"max"}, {"min"})
    return (
        bool(found & words.STATISTIC)
        and found <= words.STATISTIC | words.COUNTED | words.FILLER
        and not is_a_name_too
    )


def has_a_scale(header: str) -> bool:
    """Such as "Pitch (1-5)", "Pitch /10" or "Pitch (10)"."""
    return scale_in_header(header)[0] is not None or bool(_TOP_OF_A_SCALE.search(header))


def points_in_header(header: str) -> int | None:
    """The 10 of "Pitch /10" or "Pitch (10 points)"."""
    match = _TOP_OF_A_SCALE.search(header)
    return int(re.findall(r"\d+", match[0])[0][:6]) if match else None


def without_scale(header: str) -> str:
    bare = _TOP_OF_A_SCALE.sub("", header)
    return re.sub(r"[(\[][^()\[\]\d/]*[\d/][^()\[\]]*[)\]]", "", bare)


def is_criterion(header: str) -> bool:
    return any(word in words.CRITERION or word.endswith(words.CRITERION_ENDINGS) for word in words_in(header))


def is_overall(header: str) -> bool:
    return plain_role(header) == "grade" or (
        bool({"grade", "total"} & set(suggested_roles(header)))
        or ("score" in suggested_roles(header) and not is_criterion(header))
    )


def kinds_named(name: str, table: Mapping[str, words.Words] = words.KIND_WORDS) -> list[str]:
    """The kinds of table that a sheet's or file's name speaks of."""
    found = set(words_in(name))
    return [kind for kind, spellings in table.items() if found & spellings]


def is_numbered_person(header: str) -> bool:
    """Such as "Reviewer 2" or "Judge 3"."""
    found = words_in(header)
    return len(found) == 2 and found[0] in words.PERSON and found[1].isdigit()
