"""The report as a piece of HTML for a notebook's output, made with nothing installed.

It sets no background and uses mid-tone colours, so that it reads in a light or a dark theme.
"""

import re
from html import escape

from grader.engine.model.report import ExerciseResult, Report
from grader.engine.text import wording
from grader.engine.text.failure import failure_lines, fix_lines, location_lines
from grader.engine.text.findings import Finding, outline
from grader.engine.text.report import TONES
from grader.engine.text.style import Tone
from grader.engine.text.visible import one_line, visible

STYLES: dict[Tone, str] = {
    "strong": "font-weight:bold",
    "good": "color:#1f9950",
    "bad": "color:#e5484d",
    "waiting": "color:#c27c0e",
    "typed": "color:#1a8fb8;font-weight:bold",
    "quiet": "opacity:.7",
}
# The lines are painted with marks that `visible` lets no student's text hold.
PAINTED = re.compile("\x01(\\w+)\x02(.*?)\x03", re.DOTALL)
CELL = '<td style="text-align:left;padding:.2em 1em .2em 0">{}</td>'
BLOCK = '<pre style="margin:.5em 0;white-space:pre-wrap;background:none">{}</pre>'
CARD = (
    '<details {state} style="margin:.8em 0;padding:.3em .8em;border-left:4px solid #8888">'
    '<summary style="cursor:pointer;display:list-item">{heading}</summary>{body}</details>'
)


def report_fragment(report: Report) -> str:
    """Return the report as one element, with the first thing to fix opened."""
    plan = outline(report)
    title = _text(f"{report.title or report.assignment}: {wording.total(report)}")
    remarks = [wording.total_details(report)]
    remarks += [wording.review_notice(report)] if plan.reviews or report.pending else []
    parts = [f"<h3>{title}</h3>", *map(_paragraph, remarks)]
    parts.append(f"<table>{''.join(map(_row, report.exercises))}</table>")
    parts += [_card("Needs review", found, True) for found in plan.reviews]
    parts += [_card("Fix this first", found, True) for found in plan.failures[:1]]
    parts += [_card("Then", found, False) for found in plan.failures[1:]]
    parts += map(_paragraph, plan.remarks)
    for note in plan.notes:
        parts.append(_paragraph(f"Note: {note.message}"))
        parts += [_block(location_lines(note.location, _paint))] if note.location else []
    parts.append(f"<p>{_span(_text(plan.next_step), 'strong')}</p>")
    # The classes keep Jupyter from reading a student's dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _row(exercise: ExerciseResult) -> str:
    score = f"{wording.points(exercise.score)} / {wording.points(exercise.max_score)}"
    verdict = _span(_text(wording.verdict(exercise)), TONES[exercise.status])
    cells = (_text(exercise.id), _text(exercise.title), score, verdict)
    return f"<tr>{''.join(map(CELL.format, cells))}</tr>"


def _card(opening: str, finding: Finding, is_open: bool) -> str:
    heading = _span(_text(f"{opening}: {wording.subject(finding)}"), TONES[finding.check.status])
    lines = failure_lines(finding.check, _paint)
    lines += [line for fix in finding.fixes for line in fix_lines(fix, _paint)]
    name = _span(_text(f"Check: {wording.check_name(finding.check)}"), "quiet")
    body = f"<p>{name}</p>{_block(lines)}{_paragraph(wording.repeats(finding))}"
    return CARD.format(state="open" * is_open, heading=_span(heading, "strong"), body=body)


def _paint(text: str, tone: Tone) -> str:
    return f"\x01{tone}\x02{text}\x03"


def _block(lines: list[str]) -> str:
    def span(match: re.Match[str]) -> str:
        return _span(match[2], next(tone for tone in STYLES if tone == match[1]))

    return BLOCK.format(PAINTED.sub(span, escape("\n".join(lines))))


def _paragraph(text: str) -> str:
    return f"<p>{escape(visible(text))}</p>" if text else ""


def _span(html: str, tone: Tone) -> str:
    return f'<span style="{STYLES[tone]}">{html}</span>'


def _text(text: str) -> str:
    return escape(one_line(text))
