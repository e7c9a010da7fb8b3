"""The workshop's report, as PDF. It names no reviewer, and no paper that was not accepted."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QEventLoop, QMarginsF, QSizeF, Qt, QUrl
from PySide6.QtGui import QFont, QImage, QPageLayout, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication

from peerdesk.files.writing.atomic import save
from peerdesk.gui.plots.bars import BarChart
from peerdesk.gui.plots.figure import Figure
from peerdesk.gui.plots.slope import SlopeChart
from peerdesk.gui.theme import on_paper
from peerdesk.workflow.assignment.words import METRIC_GUIDES, count_rows, settings_rows, summary
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.decisions.words import (
    assignment_in_words,
    calibration_in_words,
    chairs_in_words,
    outcome_in_words,
    track_rows,
)
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.words import LIMITS, ranking_summary

_FIGURE_SIZE = 620, 300


def report_pictures(project: Project, ranking: Ranking) -> dict[str, QImage]:
    """Only the window's thread may draw a chart."""
    with on_paper():
        pictures = {"moves": _picture(SlopeChart(ranking))}
        if project.draw:
            plan, fits = project.draw.outcome.plan, BarChart("Fit", "Expected fit of the panel", "Papers")
            expected = plan.panel_fit(plan.marginals)
            fits.set_values([""] * len(expected), expected, plan.panel_fit(project.draw.chosen))
            pictures["fits"] = _picture(fits)
    return pictures


def write_report(project: Project, ranking: Ranking, pictures: Mapping[str, QImage], path: Path) -> None:
    # The document's layout starts timers, for which a worker's thread needs an event loop to exist.
    _loop = QEventLoop()
    workshop, decisions, document = project.workshop, decided(project), QTextDocument()

    def figure(name: str, caption: str) -> str:
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"figure:{name}"), pictures[name])
        return (
            f'<p><img src="figure:{name}" width="{_FIGURE_SIZE[0]}" '
            f'height="{_FIGURE_SIZE[1]}"><br><i>{escape(caption)}</i></p>'
        )

    accepted = [
        (paper.id, paper.title, workshop.tracks[paper.id], decisions[paper.id].label)
        for paper in workshop.papers
        if paper.id in decisions and project.round.accepts(decisions[paper.id])
    ]
    parts = [
        f"<h1>Report on {escape(project.round.settings.workshop)}</h1>",
        _text("This is the demo. All its data is invented." if project.is_demo else ""),
        _text(outcome_in_words(project)),
        *(("<h2>Tracks</h2>", _table(tracks)) if (tracks := track_rows(project)) else ()),
        "<h2>How reviewers were assigned</h2>",
        _text(assignment_in_words(project)),
        _text(chairs_in_words(project)),
        "<h2>How the papers were ranked</h2>",
        _text(calibration_in_words(project, ranking)),
    ]
    parts += ["<h2>Accepted papers</h2>", _table(accepted) if accepted else _text("None yet.")]
    if project.draw:
        outcome, plan = project.draw.outcome, project.draw.outcome.plan
        history = [
            ("Seed", project.draw.seed),
            ("Draws", str(len(project.draws))),
            ("Changes since", str(len(project.events))),
        ]
        parts += [
            "<h2>The assignment in detail</h2>",
            _text(summary(outcome)),
            _table(
                [
                    *history,
                    *count_rows(outcome.workshop),
                    *(row for row in settings_rows(outcome) if row[0] not in ("Note", "Solver")),
                ]
            ),
        ]
        parts += [
            "<h3>Metrics, without the pinned pairs</h3>" if plan.instance.kept.any() else "<h3>Metrics</h3>",
            _table(
                (guide.name, guide.text(getattr(plan.drawn_metrics, guide.field)), guide.meaning)
                for guide in METRIC_GUIDES
            ),
        ]
        parts.append(figure("fits", "The fit of each paper's panel."))
    parts += [
        "<h2>The ranking in detail</h2>",
        _text(f"{ranking_summary(ranking)} {ranking.scale}"),
        _text(LIMITS),
    ]
    caption = (
        "Each paper's rank by average, and after calibration. A coloured line marks a paper that crosses "
        "the acceptance line."
    )
    parts.append(figure("moves", caption))
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(18, 18, 18, 18), QPageLayout.Unit.Millimeter)
    writer.setResolution(96)
    document.setDefaultFont(QFont(QApplication.font().family(), 10))
    document.setHtml("".join(parts))
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    document.print_(writer)
    save(path, lambda file: file.write(buffer.data().data()))


def _picture(chart: Figure) -> QImage:
    chart.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    chart.resize(*_FIGURE_SIZE)
    chart.show()
    QApplication.sendPostedEvents()
    picture = chart.picture()
    chart.close()
    return picture


def _text(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def _table(rows: Iterable[Sequence[str]]) -> str:
    body = "".join(
        "<tr>" + "".join(f"<td>{escape(cell)}&nbsp;&nbsp;</td>" for cell in row) + "</tr>" for row in rows
    )
    return f'<table cellpadding="1">{body}</table>'
