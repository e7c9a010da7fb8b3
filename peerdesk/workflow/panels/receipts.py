"""A draw that others can check."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np

from peerdesk.assign.draw import draw
from peerdesk.assign.masses import ONE, Masses
from peerdesk.files.limits import MOST_BYTES, MOST_PAIRS, memory_refusal, refusal, require_within
from peerdesk.files.writing.atomic import save
from peerdesk.model.arrays import Bools
from peerdesk.model.errors import InputError
from peerdesk.workflow.project import Draw, Outcome

_FORMAT = "peerdesk-receipt-1"
_COMMITTED = ("format", "papers", "reviewers", "scale", "masses", "nests")


def fingerprint(outcome: Outcome) -> str:
    """Of the exact probabilities. Publishing it binds the chair to them before the seed is known."""
    return _digest(_commitment(outcome))


def write_receipt(drawn: Draw, path: Path) -> None:
    if not np.array_equal(draw(drawn.outcome.plan.masses, drawn.seed), drawn.chosen):
        raise InputError("A paper of this draw has been handed over, so a receipt could no longer repeat it.")
    receipt = _commitment(drawn.outcome)
    receipt |= {
        "fingerprint": _digest(receipt),
        "seed": drawn.seed,
        "assignment": _assignment(receipt, drawn.chosen),
    }
    save(
        path, lambda file: file.write(json.dumps({**receipt, "checksum": _digest(receipt)}).encode() + b"\n")
    )


def verify_receipt(path: Path) -> tuple[bool, str]:
    """Repeat the draw. Whether it holds, and a sentence that says so."""
    try:
        require_within(path.name, path.stat().st_size, MOST_BYTES, "bytes")
        with path.open("rb") as file:
            if b"{" not in file.read(100):
                raise ValueError
        receipt = json.loads(path.read_bytes())
    except InputError:
        raise
    except MemoryError:
        raise memory_refusal(path.name) from None
    except (OSError, ValueError, RecursionError) as error:
        cause = getattr(error, "strerror", "it is not JSON")
        advice = "A receipt comes from Export on the Panels step, or from assign --receipt."
        raise refusal(str(path), f"This can't be read as a receipt ({cause}). {advice}") from None
    try:
        fault = _fault(receipt)
    except (AttributeError, IndexError, KeyError, OverflowError, TypeError, ValueError):
        fault = "parts of it are missing or malformed"
    if fault:
        return False, f"The receipt does not hold: {fault}."
    return (
        True,
        f"The draw repeats. Compare these with what was published.\nFingerprint: "
        f"{receipt['fingerprint']}\nSeed: {receipt['seed']}",
    )


def _fault(receipt: dict[str, Any]) -> str:
    if (receipt["format"], receipt["scale"]) != (_FORMAT, ONE):
        return "it is not in a format that this PeerDesk knows"
    if _digest({key: receipt[key] for key in _COMMITTED}) != receipt["fingerprint"]:
        return "its probabilities don't match its fingerprint"
    shape = len(receipt["papers"]), len(receipt["reviewers"])
    papers, reviewers, mass = np.array(receipt["masses"], dtype=np.int64).reshape(-1, 3).T
    nests = tuple(np.array(nest, dtype=np.int64) for nest in receipt["nests"])
    in_order = (np.diff(np.ravel_multi_index((papers, reviewers), shape)) > 0).all() and shape[0] * shape[
        1
    ] <= MOST_PAIRS
    if not in_order or ((mass <= 0) | (mass > ONE)).any() or (np.bincount(papers, mass) % ONE).any():
        return "its masses are not probabilities"
    if (
        _assignment(receipt, draw(Masses(shape, papers, reviewers, mass, nests), receipt["seed"]))
        != receipt["assignment"]
    ):
        return "its seed and probabilities give another assignment"
    if _digest({key: value for key, value in receipt.items() if key != "checksum"}) != receipt["checksum"]:
        return "it was changed after it was written"
    return ""


def _commitment(outcome: Outcome) -> dict[str, Any]:
    masses, workshop = outcome.plan.masses, outcome.workshop
    return {
        "format": _FORMAT,
        "papers": [paper.id for paper in workshop.papers],
        "reviewers": [reviewer.id for reviewer in workshop.reviewers],
        "scale": ONE,
        "masses": np.column_stack([masses.papers, masses.reviewers, masses.mass]).tolist(),
        "nests": [nest.tolist() for nest in masses.nests],
    }


def _assignment(receipt: dict[str, Any], chosen: Bools) -> dict[str, list[str]]:
    return {
        paper: [receipt["reviewers"][r] for r in np.flatnonzero(panel)]
        for paper, panel in zip(receipt["papers"], chosen, strict=True)
    }


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
