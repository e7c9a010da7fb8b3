"""Kinds of table and roles of column, in the chair's words."""

KIND_NAMES = {
    "papers": "a list of papers",
    "reviewers": "a list of reviewers",
    "bids": "bids",
    "similarity": "scores of fit",
    "conflicts": "conflicts",
    "limits": "limits for single pairs",
    "assignment": "pairs to keep in the assignment",
    "reviews": "reviews with grades",
    "authors": "a list of authors",
    "topics": "a list of topics",
    "publications": "reviewers' publications",
}
_ROLE_NAMES = {
    "": "not used",
    "time": "time of a form's answer",
    "overall": "overall grade, not for ranking",
    "author_emails": "authors' emails",
    "first_names": "authors' first names",
    "last_names": "authors' last names",
    "other_id": "another id",
    "left_out": "withdrawn (yes or no)",
    "available": "willing to review (yes or no)",
    "max_load": "most papers",
    "min_load": "fewest papers",
    "similarity": "score of fit",
    "keep": "keep (yes or no)",
    "grades": "all its grades",
    "question": "the question of this row",
    "grade_prediction": "prediction for one grade",
    "comments": "comments for the authors",
    "confidential": "confidential remarks",
    "text": "other text (you choose who sees it)",
    "no_conflict": "free of conflict (yes or no)",
    "wanted": "a list of yes bids",
    "willing": "a list of maybe bids",
    "unwanted": "a list of no bids",
    "domains": "email domains in conflict",
}


def role_name(role: str) -> str:
    return _ROLE_NAMES.get(role, role.replace("_", " "))
