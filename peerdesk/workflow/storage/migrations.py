"""Brings the JSON of an older project up to date, before it is decoded.

A migration spells out every name and value that it needs. The classes in the code move on; it must not.
"""

from collections.abc import Callable
from typing import Any

from peerdesk.files.grades import scale_of_labels

Json = dict[str, Any]

FORMAT_VERSION = 2
_FIVE_POINTS = ["5 (strong accept)", "4 (accept)", "3 (borderline)", "2 (reject)", "1 (strong reject)"]


def migrate(project: Json, version: int) -> None:
    for older in range(version, FORMAT_VERSION):
        _MIGRATIONS[older](project)


def _from_format_1(project: Json) -> None:
    state = project.setdefault("round", {})
    times = {(kind, *ids): time for (kind, ids), time in state.pop("file_times", [])}
    project["ledger"] = _ledger(project, times)
    state["bid_times"] = [[ids, time] for (kind, *ids), time in times.items() if kind == "bid"]
    _drop_limits_of_exclusions(project)
    _derive_acceptance_from_labels(state)
    for sheet in project["sheets"]:
        sheet["is_pasted"] = sheet.get("path", "").startswith("Pasted cells")
    for outcome in filter(None, (project["outcome"], (project["draw"] or {}).get("outcome"))):
        workshop = outcome["workshop"]
        workshop.pop("reviews", None)
        workshop.pop("scale", None)
        workshop["detected"] = [pair for pair, why in workshop["conflicts"] if why.startswith("found: ")]
        outcome["notes"] = [note for note in outcome["notes"] if not note.startswith("Fit comes from")]


def _ledger(project: Json, times: dict[tuple[str, ...], float]) -> Json:
    imported, state = project["imported"], project["round"]
    opened, files_scale = imported.pop("reviews", []), imported.pop("scale", {})
    returned, unassigned = state.pop("returned", []), state.pop("unassigned", [])
    entries = [{"review": review, "origin": "opened", "sheet_scale": files_scale} for review in opened]
    for ids, review in returned:
        time = times.get(("review", *ids), 0.0)
        entries.append(
            {
                "review": review,
                "origin": "collected",
                "file_time": time,
                "was_assigned": ids not in unassigned,
            }
        )

    # Format 1 kept no header, and took "Comments (not shared with authors)" for the authors' too.
    for review in (entry["review"] for entry in entries if entry["review"].get("comments")):
        review["comments_header"] = "Comments whose header an earlier PeerDesk did not keep"

    grades = state.get("settings", {}).pop("grades", _FIVE_POINTS)
    chosen = project["ranking_settings"].pop("scale", {})
    # Format 1 put every review on the round's scale once one was collected. That stands, unless it
    # contradicts the opened files.
    has_opened = any(review["grade"] is not None for review in opened)
    rounds_scale = vars(scale_of_labels(grades))
    rounds_scale["lower_is_better"] = bool(rounds_scale["lower_is_better"])
    stated = ("lowest", "highest", "lower_is_better")
    disagree = any(files_scale.get(name) not in (None, rounds_scale[name]) for name in stated)
    scale = files_scale if disagree or not returned else rounds_scale
    grading = {
        "grades": [] if grades == _FIVE_POINTS else grades,
        "from_files": scale if has_opened else None,
        "chosen": {"scale": chosen, "is_confirmed": project.pop("scale_confirmed")},
    }

    # Format 1 didn't say what an admission overruled. Opening keeps only the reasons that apply.
    admitted = {
        tuple(ids): ["conflicted", "unassigned", "unknown reviewer"] for ids in state.pop("admitted", [])
    }
    known = {each["id"] for each in imported["reviewers"]} | set(project["edits"]["reviewers"]["added"])
    for ids, _ in returned:
        if ids[1] not in known:
            admitted.setdefault(tuple(ids), ["unknown reviewer"])
    return {
        "entries": entries,
        "grading": grading,
        "admitted": [[list(ids), overruled] for ids, overruled in admitted.items()],
        "excluded": state.pop("excluded", []),
    }


def _drop_limits_of_exclusions(project: Json) -> None:
    """Format 1 stored an exclusion's limit of 0 as an edit. It now follows from the exclusion."""
    excluded = [ids for ids, _ in project["ledger"]["excluded"]]
    limits = project["edits"]["limits"]
    limits[:] = [[ids, limit] for ids, limit in limits if not (ids in excluded and limit == 0)]


def _derive_acceptance_from_labels(state: Json) -> None:
    """A label that is in use but in neither list joins the one that its decisions were made under."""
    settings = state.setdefault("settings", {})
    accepting = settings.setdefault("accept_labels", ["Accept"])
    others = settings.setdefault("reject_labels", ["Reject"])
    for _, decision in state.get("decisions", []):
        was_accept, label = decision.pop("is_accept", False), decision.get("label", "")
        if label and label not in accepting + others:
            (accepting if was_accept else others).append(label)


_MIGRATIONS: dict[int, Callable[[Json], None]] = {1: _from_format_1}
