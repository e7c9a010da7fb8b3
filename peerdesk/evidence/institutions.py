"""Telling when two affiliations or email addresses are one institution."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from peerdesk.evidence.word_lists import (
    COUNTRIES,
    FILLERS,
    MAIL_BRANDS,
    MAIL_DOMAINS,
    NO_INSTITUTION,
    PARTS_OF_ONE,
    PLACEHOLDER_DOMAINS,
)
from peerdesk.model.people import emails_in, plain_words

_DOMAIN = re.compile(r"@?[\w-]+(\.[\w-]{2,})+")


@cache
def _suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def domain_key(domain: str) -> str:
    """The part that an institution registers: ox.ac.uk for cs.ox.ac.uk. Empty for a public mail service."""
    domain = domain.casefold().strip("@. ")
    registered = _suffixes().privatesuffix(domain) or ""
    if registered in PLACEHOLDER_DOMAINS:
        return "" if domain == registered else ".".join(domain.split(".")[-3:])
    return "" if registered in MAIL_DOMAINS or registered.partition(".")[0] in MAIL_BRANDS else registered


def affiliation_key(text: str) -> str:
    """An institution's words in any order, without its department or country. Empty if it names none."""
    parts = [words for part in text.split(",") if (words := plain_words(part))]
    parts = [part for part in parts if " ".join(part) not in COUNTRIES]
    if not parts or " ".join(parts[0]) in NO_INSTITUTION or parts[0][0] in ("independent", "freelance"):
        return ""
    main = [part for part in parts if "university" in part or not PARTS_OF_ONE & set(part)]
    # In "London School of Economics, London" the school is the institution, and the rest only a town.
    parts = main if any(len(part) > 1 for part in main) or PARTS_OF_ONE & set(parts[0][:1]) else parts
    return " ".join(
        sorted({"university" if word == "univ" else word for part in parts for word in part} - FILLERS)
    )


class Institutions:
    def __init__(self, aliases: Iterable[tuple[str, ...]]) -> None:
        self._same: dict[str, str] = {}
        for group in aliases:
            keys = {
                self._root(domain_key(name) if _DOMAIN.fullmatch(name) else affiliation_key(name))
                for name in group
            } - {""}
            self._same |= {key: min(keys) for key in keys if key != min(keys)}

    def of(
        self, affiliations: Iterable[str] = (), emails: Iterable[str] = (), domains: Iterable[str] = ()
    ) -> dict[str, str]:
        """Each institution's key, with the text that it came from."""
        domains = [*domains, *(email.rpartition("@")[2] for text in emails for email in emails_in(text))]
        found = {self._root(key): key for key in map(domain_key, domains)}
        found |= {
            self._root(affiliation_key(name)): name.strip()
            for text in affiliations
            for name in text.split(";")
        }
        return {key: text for key, text in found.items() if key}

    def within(self, affiliations: Iterable[str]) -> dict[str, str]:
        """The keys of the parts of longer affiliations, such as "KAIST" in "KAIST, Daejeon".

        A part matches only another's whole, so that two universities don't match on their town.
        """
        parts = [part.strip() for text in affiliations for part in re.split(r"[,;()]", text)]
        return {key: part for part in parts if (key := self._root(affiliation_key(part)))}

    def _root(self, key: str) -> str:
        while key in self._same:
            key = self._same[key]
        return key
