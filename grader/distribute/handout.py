"""The handout: one self-contained web page, made from the specs' descriptions."""

from markdown_it import MarkdownIt

from grader.compile.places import private_paths
from grader.distribute.examples import worked_examples
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.selfcheck import PublicChecks
from grader.engine.text import wording
from grader.engine.text.visible import visible
from grader.intake.reading import read_path
from grader.render.pages import environment
from grader.spec.assignment import shares
from grader.spec.course import Course
from grader.spec.loading import load_assignment
from grader.spec.models import parse_target

# No emphasis, links or HTML: 2*a*b, __init__ and <name> must read as they were written.
MARKDOWN_RULES = ["backticks", "code", "fence", "list"]


def handout_page(course: Course, checks: PublicChecks) -> str:
    """Return the handout as ASCII HTML, with examples from running the reference."""
    assignment = load_assignment(course.specs)
    with Sandbox(private=private_paths(course.specs)) as sandbox:
        examples = worked_examples(checks.key, read_path(course.reference), sandbox)
    markdown = MarkdownIt("zero").enable(MARKDOWN_RULES)
    specs = {exercise.id: exercise.spec for exercise in assignment.exercises}
    counted = {spec.choose_one or f"/{name}": spec for name, spec in specs.items()}.values()
    by_hand = sum(item.points for item in assignment.spec.rubric.values())
    template = environment("grader.distribute").get_template("handout.html")
    page = template.render(
        key=checks.key,
        notice=checks.notice,
        description=assignment.spec.description,
        specs=specs,
        rubric=assignment.spec.rubric,
        total=sum(spec.points for spec in counted if not spec.extra_credit) + by_hand,
        extra=sum(spec.points for spec in counted if spec.extra_credit),
        worth={
            name: shares(spec.points, [function.points for function in spec.functions.values()])
            for name, spec in specs.items()
        },
        examples=examples,
        target=parse_target,
        prose=lambda text: markdown.render(visible(text)),
        amount=lambda count, noun: wording.amount(round(float(count), 2), noun),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()
