"""What can be said of a sheet as a list. lists.py gives points for each fact."""

from collections.abc import Sequence
from functools import partial

from peerdesk.files.propose.candidate import NAMING_A_PERSON, Columns
from peerdesk.files.propose.context import Context
from peerdesk.files.propose.headers import plain_role, suggested_roles
from peerdesk.files.propose.profile import Profile
from peerdesk.files.propose.reviews import criterion_columns, slot_roles
from peerdesk.files.propose.roles import seat_columns, subject_of

_BESIDE_CONFLICTS = {"conflict", "reason", "id", "paper", "title", "first_name", *NAMING_A_PERSON}
_ONLY_OF_PAPERS = ("abstract", "authors", "author_emails", "reviews_needed")


def list_facts(columns: Columns) -> dict[str, object]:
    facts: dict[str, object] = dict.fromkeys(columns.meanings, True)
    facts |= _from_outside(columns) | _of_the_rows(columns) | _of_the_values(columns)
    facts["a pair or a list of conflicts"] = facts["a pair"] or facts["a list of conflicts"]
    facts["a pair or seats"] = facts["a pair"] or facts["seats"]
    return facts


def _from_outside(columns: Columns) -> dict[str, object]:
    context = columns.context
    return {
        **{f"named {kind}": True for kind in context.named},
        **{f"hinted {kind}": True for kind in context.hinted},
        f"opened for {context.purpose}": True,
        "named authors alone": context.named == {"authors"},
        "named for pairs": context.named & {"conflicts", "assignment", "bids"},
        "papers elsewhere": context.has_other("papers", "bids", "similarity"),
        "known people": _are_known("reviewer", columns.having(*NAMING_A_PERSON), context),
        "known titles": _are_known("paper", columns.having("title"), context),
    }


def _are_known(side: str, candidates: Sequence[Profile], context: Context) -> bool:
    return any(column.mostly(partial(context.knows, side)) for column in candidates)


def _of_the_rows(columns: Columns) -> dict[str, object]:
    """Which of papers and people each row is about."""
    context, has, subject = columns.context, columns.has, subject_of(columns)
    has_person, used = has(*NAMING_A_PERSON), set(columns.meanings) - {"", "unused", "time", "statistic"}
    is_about_papers = "papers" in context.named or has(*_ONLY_OF_PAPERS)
    # Beside a paper's details, a name or an address is its author's, unless the row gives a value.
    has_value = has("bid", "similarity", "limit", "score", "grade")
    has_reviewer = has("reviewer") or (has_person and (has_value or not is_about_papers))
    is_id_a_papers = has_value or (context.named & {"conflicts", "assignment"} and not has("conflict"))
    is_title_a_papers = has("reviewer") or has_value or _are_known("paper", columns.having("title"), context)
    refers_to_a_paper = (
        has("paper") or (has("id") and is_id_a_papers) or (has("title", "team") and is_title_a_papers)
    )
    is_declaration = "conflicts" in context.named or (
        has_person and columns.is_form and context.has_other("reviewers")
    )
    suggests_papers = is_about_papers or has("team") or ("papers" in context.hinted and not has_person)
    return {
        "a form": columns.is_form,
        "a subject": subject is not None,
        "a paper": has("paper", "title") or (subject is not None and suggests_papers),
        "a person": has_person,
        "a person or a named id": has_person or (has("id") and "reviewers" in context.named),
        "a pair": refers_to_a_paper and has_reviewer,
        "no id": not has("paper", "id"),
        "papers repeat": subject is not None and not subject.is_unique and has_person,
        "one side alone": has_person != has("paper") and len(used) <= 3,
        "a list of conflicts": is_declaration
        and has("conflict")
        and used <= _BESIDE_CONFLICTS
        and has_person != has("paper", "title"),
        "seats": context.named == {"assignment"} and subject is not None and seat_columns(columns),
        "a load": has("min_load", "max_load"),
        "people are only mentioned": used == {"reviewer"} and _is_inferred("reviewer", columns),
        "papers are only mentioned": used == {"paper"} and _is_inferred("paper", columns),
    }


def _is_inferred(meaning: str, columns: Columns) -> bool:
    """In a to-do list, "1 June" may look like paper 1, but no header says so."""
    return not any(
        plain_role(each.header) or suggested_roles(each.header) for each in columns.having(meaning)
    )


def _of_the_values(columns: Columns) -> dict[str, object]:
    """What each row says about them."""
    context, has = columns.context, columns.has
    named, has_person, has_slots = context.named, has(*NAMING_A_PERSON), bool(slot_roles(columns))
    has_criteria = len(criterion_columns(columns)) > 1
    has_parts = has_criteria or has("prediction", "confidence", "comments", "confidential")
    is_judged = has_criteria and (
        has("reviewer", "total") or context.expects_reviews or (has_person and columns.is_form)
    )
    is_totalled = has("total") and (has("reviewer") or (has_person and columns.is_form))
    # A bare "score" may be a grade, a similarity, a bid, or only a detail of a paper or a person.
    has_score = has("score") and not has("grade") and not has_slots
    is_named_otherwise = bool(named - {"papers", "reviewers"}) and "reviews" not in named
    is_a_detail = not has_parts and (
        subject_of(columns) is None or (context.purpose == "similarity" and not has_person)
    )
    is_of_something_else = has_score and (is_named_otherwise or is_a_detail)
    has_fractions = has_score and columns.having("score")[0].holds_fractions
    has_grade = has("grade", "score") or has_slots or is_totalled or is_judged
    return {
        "a grade": has_grade,
        "a review": has_grade and subject_of(columns) is not None and not (has_score and is_a_detail),
        "slots": has_slots,
        "parts of a review": has_parts,
        "fractions": has_fractions,
        "fractions alone": has_fractions and not has("prediction", "confidence"),
        "a score of something else": is_of_something_else,
        "a bid": has_person and (has("bid") or (has_score and "bids" in named and not has("similarity"))),
        "a similarity": has("similarity") or has_score,
        "a value of a pair": has_person and has("bid", "similarity", "limit"),
        "a value beside a conflict": has("conflict")
        and (has("similarity", "limit") or (has_score and "conflicts" not in named)),
        "a reason": has("reason") and "assignment" not in named and not has("score", "total"),
    }
