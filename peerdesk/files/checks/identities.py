"""Asks who is who, where a later download leaves a doubt or two entries may be one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from peerdesk.files.choices import Naming
from peerdesk.files.identity.answers import NUMBERS_OF_THE_LIST, about_entry, about_row
from peerdesk.files.identity.identifying import Identification
from peerdesk.files.identity.matching import Clue, Comparison
from peerdesk.files.identity.numberings import about_numbers
from peerdesk.files.identity.register import Known
from peerdesk.files.notices import Item, Notice, NoticeKind, Option, name_answer
from peerdesk.files.read.directory import Directory
from peerdesk.files.read.findings import MOST_LISTED, Findings
from peerdesk.files.read.table import Table
from peerdesk.model.people import Match, compare_names, name_in, name_keys
from peerdesk.model.problems import Place
from peerdesk.model.wording import as_sentence, counted, listed, quoted
from peerdesk.model.workshop import Reviewer

_MOST_OPTIONS = 12
_WORDS_FOR_CLUES = {
    "paper": {Clue.NAME: "title", Clue.PEOPLE: "sender or authors", Clue.TIME: "time of sending"},
    "reviewer": {Clue.PEOPLE: "address", Clue.TIME: "time of sending"},
}


def _question(text: str, items: Sequence[Item], *, stops_download: bool = True) -> Notice:
    place, asked = items[0].places[0], tuple(items[:MOST_LISTED])
    return Notice(NoticeKind.WHO, text, place, asked, True, True, stops_download=stops_download)


def about_the_download(found: Identification, directory: Directory) -> Iterator[Notice]:
    side = found.side
    if found.asks_about_numbers:
        yield _about_new_numbers(found, directory.places)
    elif found.doubts:
        text = f"Is this a {side} that PeerDesk already knows? Reviews and panels stay with the known {side}."
        yield _question(text, [_row_item(found, row, directory.places[row]) for row in found.doubts])
    else:
        listed_at = max((table.sheet.changed_at for table in directory.rows), default=0)
        for table, key in directory.numbers.unclear.items():
            yield _about_numbers_in(table, key, directory, is_older=table.sheet.changed_at < listed_at)


def _about_new_numbers(found: Identification, places: Sequence[Place]) -> Notice:
    side, (row, known) = found.side, next(iter(found.moved.items()))
    names = "titles" if side == "paper" else "names"
    text = (
        f"The numbers have changed for at least {counted(len(found.moved), side)}. For example, "
        f"{quoted(known.latest.words, 90)} had the number {known.latest.number}, and now has "
        f"{found.rows[row].number}. Which is right?"
    )
    options = (
        Option(
            f"The {names}: these {side}s have new numbers", name_answer(side, NUMBERS_OF_THE_LIST, Naming.NEW)
        ),
        Option(
            f"The numbers: the {names} were wrong before",
            name_answer(side, NUMBERS_OF_THE_LIST, Naming.SAME, "same"),
        ),
    )
    remark = f"If the {names} are right, each {side} keeps its id in PeerDesk, and all that belongs to it."
    return _question(
        text, [Item("", options, places=tuple(places[row] for row in found.moved), remark=remark)]
    )


def _row_item(found: Identification, row: int, place: Place) -> Item:
    side, sighting, doubts = found.side, found.rows[row], found.doubts[row][:_MOST_OPTIONS]
    candidates = [found.register.entries[each.known] for each in doubts]
    options = [
        Option(f"The same as {_label(each)}", name_answer(side, about_row(sighting), Naming.SAME, each.id))
        for each in candidates
    ]
    options.append(Option(f"A new {side}", name_answer(side, about_row(sighting), Naming.NEW)))
    best = doubts[0]
    is_clear = best.weight > 1 and all(each.weight < best.weight for each in doubts[1:])
    remark = _evidence(side, candidates[0], best)
    return Item(
        sighting.words,
        tuple(options),
        is_clear,
        (place,),
        about=as_sentence(place.cell).removesuffix("."),
        remark=remark,
    )


def _label(known: Known) -> str:
    kind = type(known.latest.entry)
    return kind(known.id, "" if known.latest.name == known.id else known.latest.name).label


def _evidence(side: str, known: Known, compared: Comparison) -> str:
    def named(clues: frozenset[Clue]) -> str:
        return listed(_WORDS_FOR_CLUES[side].get(clue, clue.value) for clue in Clue if clue in clues)

    sentences = [f"The file no longer has {quoted(known.latest.words, 120)}."]
    if compared.agreeing:
        sentences.append(f"This row has the same {named(compared.agreeing)}.")
    if compared.has_a_similar_name:
        sentences.append(f"The {named(frozenset({Clue.NAME}))} is similar.")
    if differing := compared.differing - ({Clue.NAME} if compared.has_a_similar_name else set()):
        sentences.append(f"It differs in the {named(differing)}.")
    return " ".join(sentences)


def _about_numbers_in(table: Table, key: str, directory: Directory, *, is_older: bool) -> Notice:
    side, meanings = directory.noun, directory.numbers.meanings[key]
    names = {id_: directory.name_at(position) for position, id_ in enumerate(directory.ids)}
    numberings = ["The first numbers", *["Later numbers"] * (len(meanings) - 2), "The newest numbers"]
    options = [
        Option(
            f"{numbering}: {key} is {quoted(names[id_], 50) if id_ in names else f'no {side}'}",
            name_answer(side, about_numbers(table, len(meanings)), Naming.SAME, str(number)),
        )
        for number, (numbering, id_) in enumerate(zip(numberings, meanings, strict=True), 1)
    ]
    options.insert(0, options.pop(directory.numbers.followed_by(table)))
    text = (
        f"This table names {side}s by their numbers alone, and the numbers in your list have changed. "
        "Which numbers does this table use?"
    )
    remark = "The bidding sheets and review packets that PeerDesk writes always have the first numbers."
    return _question(text, [Item("", tuple(options), is_older, (table.sheet.place(),), remark=remark)])


def about_namesakes(people: Sequence[Reviewer], directory: Directory, findings: Findings) -> Iterator[Notice]:
    places = dict(zip(directory.ids, directory.places, strict=True))
    items = []
    for person, first in _namesakes([each for each in people if places[each.id].file], directory):
        place = places[person.id]
        if findings.table_at(place).mapping.platform:
            findings.note(
                f"{person.label} and {first.label} may be one person. If so, merge them under Reviewers.",
                place,
            )
            continue
        text = about_entry(person.id)
        options = (
            Option(f"The same person as {first.label}", name_answer("reviewer", text, Naming.SAME, first.id)),
            Option("Another person", name_answer("reviewer", text, Naming.NEW)),
        )
        both = (
            " · ".join(filter(None, (each.name, each.address, each.affiliation))) for each in (first, person)
        )
        items.append(Item(person.label, options, False, (place, places[first.id]), remark="\n".join(both)))
    if items:
        text = (
            "Two reviewers have the same name, or the same address. Are they one person? If so, PeerDesk "
            "joins their conflicts, bids and reviews, and writes to the first address."
        )
        yield _question(text, items, stops_download=False)


def _namesakes(people: Sequence[Reviewer], directory: Directory) -> Iterator[tuple[Reviewer, Reviewer]]:
    """Each with the first reviewer who has their name or their address, unless the chair has answered."""
    earlier: dict[str, list[Reviewer]] = defaultdict(list)
    for person in people:
        name, address = name_in(person.name), person.address.casefold()
        others = [other for key in name_keys(name) for other in earlier[key]]
        others = [each for each in others if compare_names(name, name_in(each.name)) is Match.CERTAIN]
        # Without an address, only their ids are there to tell them apart, and somebody chose those.
        others = [each for each in others if address or each.address]
        others += earlier[address]
        if others and not directory.answer_for(about_entry(person.id)):
            yield person, others[0]
        for key in filter(None, (*name_keys(name), address)):
            earlier[key].append(person)
