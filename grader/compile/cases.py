"""A check's cases, written out one by one, before the reference has run them."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.compile.calls import make_case
from grader.compile.generating import Values, every_combination
from grader.compile.selection.rows import select_rows
from grader.engine.demands.demand import Subject
from grader.engine.model.key import Case
from grader.engine.run.easiest import size
from grader.engine.text.suggestion import suggestion
from grader.spec.checks import TEMPLATED, CaseSpec, CheckSpec
from grader.spec.models import Target

KINDS_OF_CHANCE = ("dice", "chances", "draws")
SCRIPTS = (*KINDS_OF_CHANCE, "input")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Draft:
    """A case that the reference has yet to run."""

    case: Case
    chance: str = ""  # the key that scripts its outcomes, if one does
    # A generated script goes on for as long as the reference does, and ends there.
    open_answers: bool = False
    open_script: bool = False
    from_generate: bool = False  # so it has no written order, unlike a row of `each`


def drafts(
    check: CheckSpec, target: Target, seed: str, folder: Path, subject: Subject
) -> tuple[list[Draft], str]:
    """Write out the check's cases, and return them with any advice for the instructor.

    Raises ValueError, with what to tell the instructor.
    """
    shared = {key: getattr(check, key) for key in check.model_fields_set & {*CaseSpec.model_fields}}
    base = CaseSpec.model_construct(**shared)
    found = []
    for row in check.cases:
        own = {key: getattr(row, key) for key in row.model_fields_set}
        own |= row.after(check)
        found.append(_draft(CaseSpec.model_construct(**shared | own), target, {}, check))
    _require_used(check, target)
    rows = (
        every_combination(check.each, check.where, scripts_of(check, target)) if check.each else []
    )
    selection = select_rows(
        check,
        scripts_of(check, target),
        seed,
        folder,
        subject,
        lambda row: _draft(base, target, row, check).case,
    )
    found += [_draft(base, target, row, check) for row in rows]
    drawn = [_draft(base, target, row, check) for row in selection.rows]
    found += [replace(d, from_generate=True) for d in sorted(drawn, key=lambda d: size(d.case))]
    if len(kinds := sorted({draft.chance for draft in found} - {""})) > 1:
        both = f"`{kinds[1]}` or `{kinds[0]}`"
        raise ValueError(f"a check scripts {both}, not both; make it two checks")
    return found or [_draft(base, target, {}, check)], selection.advice


def row_draft(check: CheckSpec, target: Target, row: Values) -> Draft:
    """Write out the check's case for one more row of generated values."""
    shared = {key: getattr(check, key) for key in check.model_fields_set & {*CaseSpec.model_fields}}
    return _draft(CaseSpec.model_construct(**shared), target, row, check)


def scripts_of(check: CheckSpec, target: Target) -> set[str]:
    """Return the names that stand for scripts. In score(dice), `dice` means the parameter."""
    written = " ".join([check.call, *check.input, *map(str, _templated(check).values())])
    is_variable = re.search(r"\bdraws\b(?! )", written)  # as in f(draws) or {draws}
    return set(SCRIPTS) - set(target.parameters) - ({"draws"} if is_variable else set())


def _require_used(check: CheckSpec, target: Target) -> None:
    """Refuse a generated name that nothing uses: its parameter would stay at the default."""
    texts = [*check.input, *check.dice, *check.chances, *check.draws]
    texts += [*map(str, _templated(check).values())]
    used = {name for text in texts for name in PLACEHOLDER.findall(text)} | scripts_of(
        check, target
    )
    used |= set(re.findall(r"\w+", check.call) if check.call else target.parameters)
    used |= set(re.findall(r"\w+", check.setup))
    for name in (*check.each, *check.generate):
        if name not in used:
            advice = f"use it in `call`, or as {{{name}}} in `input`, `args` or `files`"
            raise ValueError(f"nothing uses `{name}`{suggestion(name, sorted(used), advice)}")


def _draft(spec: CaseSpec, target: Target, row: Values, check: CheckSpec) -> Draft:
    generated_keys = row.keys() & scripts_of(check, target)
    values = {name: value for name, value in row.items() if name not in generated_keys}
    scripts = {key: _filled(getattr(spec, key), values) for key in SCRIPTS}
    scripts |= {key: _items(row[key]) for key in generated_keys}
    kinds = [kind for kind in KINDS_OF_CHANCE if scripts[kind] or kind in generated_keys]
    if len(kinds) > 1:
        raise ValueError(f"a case scripts `{kinds[0]}` or `{kinds[1]}`, not both; remove one")
    kind = kinds[0] if kinds else ""
    for outcome in scripts["chances"]:
        if outcome not in check.outcomes:
            advice = f"use {', '.join(check.outcomes)}, or set `outcomes`"
            raise ValueError(f"chances cannot come up {outcome!r}; {advice}")
    case = make_case(spec.call, scripts["input"], target, values, spec.setup)
    open_answers = "input" in generated_keys and bool(case.answers) and not spec.eof
    case = replace(
        case,
        script=tuple(scripts.get(kind, ())),
        options=_options(spec, values) | case.options,
        endless=case.endless or open_answers,
        generated=bool(row),
    )
    return Draft(case, kind, open_answers, kind in generated_keys)


def _templated(spec: CaseSpec) -> dict[str, Any]:
    return {key: given for key, given in spec.options().items() if key in TEMPLATED}


def _options(spec: CaseSpec, values: Values) -> dict[str, Any]:
    """Return the case's keys for its demands, with values in place of their {names}."""
    options = spec.options()
    for key, given in _templated(spec).items():
        if isinstance(given, dict):
            options[key] = {name: _fill(text, values, "\n") for name, text in given.items()}
        else:
            options[key] = _filled(given, values)
    return options


def _items(value: Any) -> list[str]:
    return list(map(str, value if isinstance(value, list | tuple) else [value]))


def _filled(words: list[str], values: Values) -> list[str]:
    """Put the values into each word. A list that is a whole word gives one for each item."""
    lone = {f"{{{name}}}": _items(value) for name, value in values.items()}
    return [item for word in words for item in lone.get(word, [_fill(word, values, " ")])]


def _fill(text: str, values: Values, between: str) -> str:
    def spell(match: re.Match[str]) -> str:
        if match[1] not in values:
            return match[0]
        value = values[match[1]]
        parts = value if isinstance(value, list) else [value]
        return between.join(" ".join(_items(part)) for part in parts)

    return PLACEHOLDER.sub(spell, text)
