"""Writes resources/demo: an invented workshop. No paper, person or institution in it is real."""

import csv
import random
from pathlib import Path

from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.demo import open_demo

FOLDER = Path(__file__).parents[1] / "resources" / "demo"
TOPICS = {
    "Crop sensing": (
        ["Drought Stress in Wheat", "Leaf Disease in Vineyards", "Orchard Yield", "Soil Moisture"],
        ["Drone Imagery", "Low-Cost Spectrometers"],
        "farms, crops, soil and irrigation",
    ),
    "Wildlife acoustics": (
        ["Bat Activity", "Songbird Migration", "Whale Calls", "Frog Choruses"],
        ["Microphone Arrays", "Self-Supervised Audio Models"],
        "animal sounds, species recognition and field recordings",
    ),
    "Energy grids": (
        ["Rooftop Solar Output", "Wind Farm Faults", "Battery Ageing", "Household Demand"],
        ["Smart Meter Traces", "Graph Forecasters"],
        "electricity networks, storage and renewable power",
    ),
    "Water and floods": (
        ["River Levels", "Urban Flash Floods", "Groundwater Loss", "Coastal Erosion"],
        ["Satellite Radar", "Physics-Guided Networks"],
        "rainfall, catchments and hydrology",
    ),
    "City transport": (
        ["Bus Delays", "Cycling Safety", "Freight Emissions", "Commuter Flows"],
        ["Ticket Records", "Street Cameras"],
        "traffic, public transit and urban mobility",
    ),
}
CITIES = ("Energy grids", "City transport")
VERBS = ["Predicting", "Mapping", "Tracking", "Estimating", "Explaining"]
GIVEN = (
    "Amara Bruno Chiara Dmitri Elif Farid Greta Hana Inés Jonas Keiko Lucía Mateo Noor Olek Priya Quinn "
    "Rafael Søren Tamar Uma Viktor Wen Zoë"
)
FAMILY = (
    "Aldren Brisco Calmet Dovani Eskel Farrow Galvin Hartel Ivers Jorda Kestrel Lunde Marlow Nyborg "
    "Orsini Pellan Quist Rovira Selwyn Tavor Ulmer Varga Wexley Yarrow"
)
PLACES = (
    "Northmere Eastholt Westbrook Southvale Highfell Lowmarsh Ashcombe Birchby Cedarford Dunwold "
    "Elmstead Fernlow"
)
AUTHOR_PLACES = "Glenmoor Hazelwick Ironby Juniper Kelmouth Larkhill"


def person(name: str, place: str) -> dict[str, str]:
    email = f"{name.split()[1].lower()}@{place.lower()}.example"
    return {"name": name, "email": email, "affiliation": f"{place} University"}


def make_reviewers(rng: random.Random) -> list[dict[str, str]]:
    topics, places = list(TOPICS), PLACES.split()
    reviewers = []
    for index, name in enumerate(map(" ".join, zip(GIVEN.split(), FAMILY.split(), strict=True))):
        main = topics[index % len(topics)]
        interests = [main, *rng.sample([topic for topic in topics if topic != main], rng.randint(0, 1))]
        reviewers.append(
            {
                "reviewer": f"R{index + 1}",
                **person(name, places[index % len(places)]),
                "topics": "; ".join(interests),
                "senior": "yes" if index % 7 < 3 else "no",
                "max_load": "3" if index in (4, 17) else "",
            }
        )
    return reviewers


def make_papers(rng: random.Random, reviewers: list[dict[str, str]]) -> list[dict[str, str]]:
    ideas = [(t, s, m) for t, (subjects, means, _) in TOPICS.items() for s in subjects for m in means]
    rng.shuffle(ideas)
    surnames = [
        a + b
        for a in ("Ash", "Bel", "Cor", "Dal", "Fen", "Hol", "Mar", "Ten")
        for b in ("ander", "by", "croft", "ley", "mont", "ner", "ow", "ston", "wick", "worth")
    ]
    rng.shuffle(surnames)
    papers = []
    for index, (topic, subject, means) in enumerate(ideas):
        place = rng.choice(AUTHOR_PLACES.split())
        authors = [person(f"{rng.choice(GIVEN.split())} {surnames.pop()}", place) for _ in range(2)]
        if index % 5 == 0:
            authors.append(rng.choice([each for each in reviewers if each["topics"].startswith(topic)]))
        papers.append(
            {
                "paper": f"P{index + 1}",
                "title": f"{rng.choice(VERBS)} {subject} with {means}",
                "abstract": f"We study {subject.lower()} using {means.lower()}, building on work about "
                f"{TOPICS[topic][2]}. At {rng.randint(3, 40)} sites our method cuts the error by "
                f"{rng.randint(5, 30)}%. (An invented abstract.)",
                "authors": "; ".join(author["name"] for author in authors),
                "author_emails": "; ".join(author["email"] for author in authors),
                "affiliations": "; ".join(author["affiliation"] for author in authors),
                "topics": topic,
                "track": "Cities" if topic in CITIES else "Nature",
            }
        )
    return papers


def make_pairs(
    rng: random.Random, papers: list[dict[str, str]], reviewers: list[dict[str, str]]
) -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    bids, conflicts = [], []
    for paper in papers:
        for reviewer in reviewers:
            pair = {"paper": paper["paper"], "reviewer": reviewer["reviewer"]}
            interests = reviewer["topics"].split("; ")
            if reviewer["email"] in paper["author_emails"]:
                conflicts.append({**pair, "reason": "author"})
            elif reviewer["affiliation"] in paper["affiliations"]:
                conflicts.append({**pair, "reason": "same university"})
            elif rng.random() < 0.008:
                conflicts.append({**pair, "reason": "former supervisor"})
            else:
                closeness = interests.index(paper["topics"]) if paper["topics"] in interests else 2
                odds = [(85, 12, 0, 3), (55, 35, 0, 10), (3, 8, 14, 75)][closeness]
                if bid := rng.choices(["yes", "maybe", "no", ""], odds)[0]:
                    bids.append({**pair, "bid": bid})
    return bids, conflicts


def make_reviews() -> list[dict[str, str]]:
    """Those of the demo's own draw, as a file for the command line."""
    return [
        {
            "paper": review.paper,
            "reviewer": review.reviewer,
            "grade (1-5)": f"{review.grade:g}",
            "prediction": f"{review.prediction:.0%}",
            "confidence": review.confidence,
            "comments": review.comments,
        }
        for review in open_demo(Monitor()).reviews
    ]


def write(name: str, rows: list[dict[str, str]]) -> None:
    with (FOLDER / f"{name}.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    rng = random.Random(2023)
    reviewers = make_reviewers(rng)
    papers = make_papers(rng, reviewers)
    bids, conflicts = make_pairs(rng, papers, reviewers)
    for name, rows in {
        "papers": papers,
        "reviewers": reviewers,
        "bids": bids,
        "conflicts": conflicts,
    }.items():
        write(name, rows)
    write("reviews", make_reviews())


if __name__ == "__main__":
    main()
