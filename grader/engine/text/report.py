"""The report as text, for someone eight weeks into programming."""

from grader.engine.model.report import CheckResult, ExerciseResult, Note, Report, Status
from grader.engine.text import wording
from grader.engine.text.failure import INDENT, failure_lines, fix_lines, location_lines
from grader.engine.text.findings import Finding, outline
from grader.engine.text.style import (
    WIDTH,
    Paint,
    Tone,
    coloured,
    columns,
    hanging,
    padded,
    uncoloured,
    wrapped,
)
from grader.engine.text.visible import one_line, shortened

SCREEN_LINES = 40
MARGIN = " " * INDENT
TONES: dict[Status, Tone] = {
    "passed": "good",
    "failed": "bad",
    "needs_review": "waiting",
    "not_attempted": "quiet",
}


def report_text(report: Report, *, colour: bool = False) -> str:
    """Return the whole report, ending in a newline."""
    paint = coloured if colour else uncoloured
    plan = outline(report)
    blocks = [_headline(report, paint)]
    if plan.reviews or report.pending:
        blocks.append([paint(line, "waiting") for line in wrapped(wording.review_notice(report))])
    blocks.append(_table(report, paint))
    blocks += [_finding("Needs review", found, paint) for found in plan.reviews]
    blocks += [_finding("Fix this first", found, paint) for found in plan.failures[:1]]
    blocks += [_finding("Then", found, paint) for found in plan.failures[1:]]
    blocks.append([line for remark in plan.remarks for line in wrapped(remark)])
    blocks.append([line for note in plan.notes for line in _note(note, paint)])
    blocks.append([paint(line, "strong") for line in wrapped(plan.next_step)])
    if plan.failures and sum(len(block) + 1 for block in blocks if block) > SCREEN_LINES:
        # A terminal shows the end of a long report, and by then the top has scrolled away.
        first = wording.subject(plan.failures[0])
        reminder = f"Score: {wording.total(report)}. Scroll up and start with {first}."
        blocks.append([paint(line, "strong") for line in wrapped(reminder)])
    return "\n\n".join(_joined(block) for block in blocks if block) + "\n"


def failure_text(check: CheckResult) -> str:
    """Return one check's explanation and evidence, without name, colour or final newline."""
    return _joined(failure_lines(check, uncoloured))


def _joined(lines: list[str]) -> str:
    return "\n".join(line if line.strip(" ") else "" for line in lines)


def _headline(report: Report, paint: Paint) -> list[str]:
    title = one_line(report.title or report.assignment)
    details = [wording.total_details(report), "" if report.seed is None else f"seed {report.seed}"]
    aside = "; ".join(filter(None, details))
    score = paint(f"{title}: {wording.total(report)}", "strong")
    return [f"{score}  ({aside})" if aside else score]


def _table(report: Report, paint: Paint) -> list[str]:
    rows: list[tuple[str, ExerciseResult | None]] = []
    for section in wording.sections(report):
        if section.heading:
            rows.append((section.heading + ":", None))
        margin = MARGIN if section.heading else ""
        rows += [(margin + one_line(exercise.id), exercise) for exercise in section.exercises]
    exercises = report.exercises
    if not exercises:
        return []
    id_width = max(columns(name) for name, exercise in rows if exercise)
    earned_width = max(len(wording.points(exercise.score)) for exercise in exercises)
    out_of_width = max(len(wording.points(exercise.max_score)) for exercise in exercises)
    verdict_width = max(len(wording.verdict(exercise)) for exercise in exercises)
    used = INDENT + id_width + earned_width + out_of_width + verdict_width + len("   /     ")
    titles = {e.id: shortened(one_line(e.title), max(WIDTH - used, 10)) for e in exercises}
    title_width = max(map(columns, titles.values()))
    lines = []
    for name, exercise in rows:
        if exercise is None:
            lines.append(MARGIN + name)
            continue
        earned, out_of = wording.points(exercise.score), wording.points(exercise.max_score)
        tone = TONES[exercise.status] if exercise.counted or exercise.pending else "quiet"
        cells = [
            padded(name, id_width),
            padded(titles[exercise.id], title_width),
            f"{earned:>{earned_width}} / {out_of:<{out_of_width}}",
            paint(wording.verdict(exercise), tone),
        ]
        lines.append(MARGIN + "  ".join(cells))
    return lines


def _finding(opening: str, finding: Finding, paint: Paint) -> list[str]:
    heading = f"--- {opening}: {one_line(wording.subject(finding))} ".ljust(WIDTH, "-")
    name = wrapped(f"Check: {wording.check_name(finding.check)}", INDENT)
    body = [*(paint(line, "quiet") for line in name), *failure_lines(finding.check, paint)]
    body += [line for fix in finding.fixes for line in fix_lines(fix, paint)]
    if repeats := wrapped(wording.repeats(finding), INDENT):
        body += ["", *(paint(line, "quiet") for line in repeats)]
    return [paint(heading, TONES[finding.check.status]), *(MARGIN + line for line in body)]


def _note(note: Note, paint: Paint) -> list[str]:
    label = "Note: "
    where = location_lines(note.location, paint) if note.location else []
    return hanging(label, wrapped(note.message, len(label)) + where)
