"""Texts as sublinear TF-IDF vectors."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from peerdesk.model.people import plain_words

_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about above after again all also although among an and any are as at be because been before
        being between both but by can could did do does during each either for from further had
        has have here how however if in into is it its many may more most much new no nor not of
        often on one only or other our over paper propose proposed show should since so some such
        than that the their them then there these they this those through thus to two under up us
        use used using very via was we well were what when where whether which while who will with
        within without would yet""",
    )
)
_UNSPACED = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]{2,}")


def terms_of(text: str) -> list[str]:
    terms = []
    for word in plain_words(text):
        if _UNSPACED.search(word):
            terms += [word[start : start + 2] for start in range(len(word) - 1)]
        elif len(word) > 1 and word not in _STOP_WORDS and not word.isdigit():
            terms.append(_singular(word))
    return terms


def _singular(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return (
        word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")) else word
    )


class TermVectors:
    def __init__(self, texts: Sequence[str]) -> None:
        numbers: dict[str, int] = {}
        bags = [Counter(numbers.setdefault(term, len(numbers)) for term in terms_of(text)) for text in texts]
        self._terms = list(numbers)
        columns = np.array([term for bag in bags for term in bag], dtype=np.int64)
        rows = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
        rarity = np.log((1 + len(bags)) / (1 + np.bincount(columns))) + 1
        weights = (1 + np.log([count for bag in bags for count in bag.values()])) * rarity[columns]
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        self.matrix = sparse.csr_array((weights, (rows, columns)), shape=(len(bags), max(len(numbers), 1)))

    def shared_terms(self, first: int, second: int, most: int) -> list[str]:
        products = self.matrix[[first]] * self.matrix[[second]]
        return [self._terms[term] for term in products.indices[np.argsort(-products.data)[:most]]]
