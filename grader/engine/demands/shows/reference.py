"""What the reference's runs and source say about a `shows`: whether it is sound, and how exact."""

import ast
import re
from collections.abc import Iterator, Sequence

from grader.engine.demands.demand import Context, Tried
from grader.engine.demands.shows.capture import captured, is_printed
from grader.engine.demands.shows.moments import words_given
from grader.engine.demands.shows.stages import stages
from grader.engine.demands.shows.templates import has_words
from grader.engine.text.tokens import lines_of

ROUNDING = re.compile(
    r"""\b(a?round|quantize)\b
      | (\b(int|floor|ceil|trunc)\(|//) .* [^/]/\s*10  # by hand
      | \.(\d+|\*|\{[^{}]*\}) [fFeEgG%}] | [:%],?[feg]\b  # in a format""",
    re.VERBOSE,
)


def require_printed(templates: Sequence[str], own: Sequence[Tried], every: Sequence[Tried]) -> None:
    """Refuse a template that matches nothing.

    One that is set on the function may be idle in the check's `own` runs, but not in `every` run.
    """
    idle = [t for t in templates if not any(is_printed(t, each.seen) for each in every)]
    if not any(is_printed(t, each.seen) for t in templates for each in own):
        idle = list(templates)
    if idle:
        advice = "copy a line that it does, with {facts} marked"
        raise ValueError(f"the reference never prints {idle[0]!r}; {advice}")


def require_no_prompt(templates: Sequence[str], runs: Sequence[Tried]) -> None:
    """Refuse a template with no word of its own that takes a fixed word of a prompt for a fact."""
    asking = [run for run in runs if run.seen.asked]
    for template in templates:
        if has_words(template) or not asking:
            continue
        asked = [dict(_prompt_words(template, run)) for run in asking]
        for word, prompt in asked[0].items():
            if all(word in words for words in asked):
                raise ValueError(
                    f"{template!r} takes {word!r} in the prompt {prompt!r} for a fact, which every"
                    " student would have to print; write the words around the fact too"
                )


def may_round(context: Context) -> bool:
    """Say whether the code behind the check has any of Python's ways to round a number."""
    subject = context.subject
    called = " ".join(f"{case.setup} {case.call}" for case in context.check.cases)
    starts = {subject.function.name, *re.findall(r"\w+", called)}
    used = {name for start in starts for name in subject.survey.reach(start)}
    for text in (*subject.survey.texts.values(), *subject.key.provided.values()):
        try:
            statements = ast.parse(text).body
        except (SyntaxError, ValueError):  # a provided file that is no Python
            continue
        for node in statements:
            is_unused = isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name not in used
            runs = subject.function.kind == "program" or not is_unused
            if runs and ROUNDING.search(ast.unparse(node)):
                return True
    return False


def _prompt_words(template: str, run: Tried) -> Iterator[tuple[str, str]]:
    """Yield each word that the template captures from a prompt, with the prompt."""
    case, seen = run.case, run.seen
    prompts = [line for e in seen.events if e.kind == "prompt" for line in lines_of(e.text)]
    if not (case.call or case.script or case.options):
        prompts += stages(seen)[0]  # a program that has been given nothing yet can only be asking
    given = words_given(case)
    for prompt in dict.fromkeys(prompts):
        for fact in (fact for line in captured(template, prompt) for fact in line.facts):
            is_wording = fact.value.isalpha() or fact.is_text
            if is_wording and fact.value.casefold() not in (*given, *case.script):
                yield fact.value, prompt
