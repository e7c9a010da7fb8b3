"""Seeded instances with the awkward features that workshops have."""

import numpy as np

KINDS = ("loose", "tight", "minimum", "exact", "tracks", "zeros", "one paper", "kept", "limits")


def awkward_instance(kind, seed):
    """Arguments for `peerdesk.solve`. Each is feasible by construction."""
    rng = np.random.default_rng([KINDS.index(kind), seed])
    reviewers = int(rng.choice([12, 18]))
    papers = 1 if kind == "one paper" else reviewers * int(rng.integers(1, 3))
    per_paper, q = int(rng.integers(1, 3)), float(rng.choice([1 / 3, 0.5, 0.8, 1.0]))
    shape = papers, reviewers
    similarity = rng.random(shape) if seed % 2 else rng.choice([0.05, 0.25, 0.5, 1.0], shape)
    share = -(-papers * per_paper // reviewers)
    conflicts = np.zeros(shape, dtype=bool)
    arguments = {"max_load": share + 2, "min_load": 0}
    if kind == "tight":
        arguments["max_load"] = share
    elif kind == "minimum":
        arguments["min_load"] = share
    elif kind == "exact":
        q = float(rng.choice([1 / 3, 0.5, 1.0]))
        conflicts[0, rng.permutation(reviewers)[round(per_paper / q) :]] = True
    elif kind == "tracks":
        conflicts = np.arange(papers)[:, None] % 2 != np.arange(reviewers) % 2
        arguments["max_load"] = share + seed // 2 % 2
    elif kind == "zeros":
        similarity *= rng.random(shape) < rng.choice([0, 0.1, 0.5])
    elif kind == "kept":
        arguments["kept"] = np.eye(*shape, dtype=bool) & (rng.random(shape) < 0.6)
    elif kind == "limits":
        q = rng.choice([0.2, 1 / 3, 0.7, 1.0], shape)
        q[np.eye(*shape, dtype=bool)] = 0
    else:
        conflicts = np.eye(*shape, dtype=bool)
    return {"similarity": similarity, "per_paper": per_paper, "q": q, "conflicts": conflicts, **arguments}
