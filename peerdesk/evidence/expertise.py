"""Fit from topics and from text, and the reasons for it."""

import hashlib
from functools import cached_property, lru_cache

import numpy as np
from scipy import sparse

from peerdesk.evidence.terms import TermVectors
from peerdesk.model.arrays import Floats
from peerdesk.model.evidence import Embeddings
from peerdesk.model.people import plain_words
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Paper, Publication, Workshop

_CLOSEST = 3
_TERMS_SHOWN = 4


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]


def expertise_of(workshop: Workshop) -> "Expertise":
    interests = tuple(reviewer.topics for reviewer in workshop.reviewers)
    return _cached(workshop.papers, interests, workshop.publications, workshop.embeddings)


class Expertise:
    """Both grids run from 0 to 1, are NaN where a side said nothing, and are None where nothing matches."""

    def __init__(
        self,
        papers: tuple[Paper, ...],
        interests: tuple[tuple[str, ...], ...],
        publications: tuple[Publication, ...],
        embeddings: Embeddings | None,
    ) -> None:
        self._papers, self._interests, self._embeddings = papers, interests, embeddings
        self.texts = [
            ". ".join(filter(None, (paper.title, paper.abstract, *paper.topics))) for paper in papers
        ]
        self._titles: dict[int, str] = {}
        self._documents: list[list[int]] = [[] for _ in interests]
        for each in publications:
            self._titles[len(self.texts)] = each.title
            self._documents[each.reviewer].append(len(self.texts))
            self.texts.append(f"{each.title}. {each.abstract}")
        for documents, topics in zip(self._documents, interests, strict=True):
            if topics and not documents:
                documents.append(len(self.texts))
                self.texts.append(". ".join(topics))

    @cached_property
    def topics(self) -> Floats | None:
        """The share of a paper's topics that the reviewer has."""
        numbers: dict[tuple[str, ...], int] = {}
        sides = [
            [{numbers.setdefault(plain_words(topic), len(numbers)) for topic in topics} for topics in side]
            for side in ([p.topics for p in self._papers], self._interests)
        ]
        if not all(map(any, sides)):
            return None
        papers, reviewers = (
            sparse.csr_array(
                (
                    np.ones(sum(map(len, side))),
                    [n for own in side for n in own],
                    np.cumsum([0, *map(len, side)]),
                ),
                shape=(len(side), len(numbers)),
            )
            for side in sides
        )
        shares = (papers @ reviewers.T).toarray() / np.maximum(papers.sum(axis=1), 1)[:, None]
        return _finished(shares, [bool(own) for own in sides[0]], [bool(own) for own in sides[1]])

    @cached_property
    def text(self) -> Floats | None:
        """The mean cosine with the reviewer's closest publications, or with their stated interests."""
        if not any(self._documents):
            return None
        fit = np.zeros((len(self._papers), len(self._documents)))
        for reviewer, documents in enumerate(self._documents):
            if documents:
                fit[:, reviewer] = np.sort(self._cosines(slice(len(fit)), documents), axis=1)[
                    :, -_CLOSEST:
                ].mean(axis=1)
        return _finished(
            fit - min(fit.min(), 0), list(map(bool, self.texts[: len(fit)])), list(map(bool, self._documents))
        )

    @cached_property
    def model_vectors(self) -> Floats | None:
        """None unless the model has seen every text, since its cosines can't be mixed with TF-IDF's."""
        if self._embeddings is None:
            return None
        places = {digest: place for place, digest in enumerate(self._embeddings.digests)}
        rows = [places.get(digest_of(text), -1) for text in self.texts]
        return None if -1 in rows else self._embeddings.vectors[rows]

    def why(self, paper: int, reviewer: int) -> list[str]:
        theirs = set(map(plain_words, self._interests[reviewer]))
        shared = [topic for topic in self._papers[paper].topics if plain_words(topic) in theirs]
        reasons = [f"Shared topics: {', '.join(shared)}"] if shared else []
        if documents := self._documents[reviewer]:
            closest = documents[int(self._cosines(slice(paper, paper + 1), documents).argmax())]
            if terms := self._terms.shared_terms(paper, closest, _TERMS_SHOWN):
                reasons.append(f"Shared terms: {', '.join(terms)}")
            if closest in self._titles and (terms or self.model_vectors is not None):
                reasons.append(f"Closest publication: {quoted(self._titles[closest], 90)}")
        return reasons

    @cached_property
    def _terms(self) -> TermVectors:
        return TermVectors(self.texts)

    @cached_property
    def _paper_terms(self) -> sparse.csr_array:
        return self._terms.matrix[: len(self._papers)].T.tocsr()

    def _cosines(self, papers: slice, documents: list[int]) -> Floats:
        if self.model_vectors is not None:
            return self.model_vectors[papers] @ self.model_vectors[documents].T
        return np.asarray((self._terms.matrix[documents] @ self._paper_terms).toarray().T[papers])


_cached = lru_cache(maxsize=2)(Expertise)


def _finished(fit: Floats, papers_known: list[bool], reviewers_known: list[bool]) -> Floats | None:
    return np.where(np.outer(papers_known, reviewers_known), fit / fit.max(), np.nan) if fit.any() else None
