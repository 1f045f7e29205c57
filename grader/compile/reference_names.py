"""Makes the names in a case mean for every student what they mean in the reference."""

import ast
import symtable
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from grader.engine.demands.demand import Subject
from grader.engine.demands.setup import setup_of
from grader.engine.model.key import Case
from grader.engine.run.plan import required_names


def with_reference_names(case: Case, subject: Subject) -> Case:
    """Add to the case's setup the imports that it leans on, and note the globals that it sets.

    `np.array([1])` in a call must not need a student to import NumPy under that very name.
    """
    survey = subject.survey
    if survey.outlines[0].faults:
        return case
    text = survey.texts[survey.outlines[0].file]
    tree = ast.parse("\n".join((setup_of(case), case.setup, case.call)))
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    assigned = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    free = {node.id for node in names} - assigned - required_names(subject.key)
    free -= {name for name, _, _ in _imports(tree)}
    students = {name for name, file in survey.program.modules.items() if file in survey.texts}
    provided = [name.removesuffix(".py") for name in subject.key.provided if name.endswith(".py")]
    imports = {name: f"import {name}" for name in provided if name not in _top_level(text)}
    for name, module, statement in _imports_of(text):
        if module not in (*students, *subject.key.testers):
            imports[name] = statement
    options = dict(case.options)
    if needed := [imports[name] for name in sorted(free & imports.keys())]:
        options["setup"] = "\n".join([*needed, setup_of(case)]).strip()
    if shared := sorted(assigned & _globals_in_use(text)):
        options["globals"] = shared
    return replace(case, options=options)


@lru_cache
def _imports_of(text: str) -> list[tuple[str, str, str]]:
    return list(_imports(ast.parse(text)))


def _imports(tree: ast.Module) -> Iterator[tuple[str, str, str]]:
    """Yield each name that a top-level import binds, with its module and a statement for it."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                yield name, alias.name, f"import {ast.unparse(alias)}"
        elif isinstance(node, ast.ImportFrom) and node.module:
            for alias in node.names:
                statement = f"from {node.module} import {ast.unparse(alias)}"
                yield alias.asname or alias.name, node.module, statement


@lru_cache
def _top_level(text: str) -> dict[str, symtable.Symbol]:
    symbols = symtable.symtable(text, "reference", "exec").get_symbols()
    return {s.get_name(): s for s in symbols if s.is_assigned() or s.is_declared_global()}


@lru_cache
def _globals_in_use(text: str) -> set[str]:
    """Return the top-level variables that the reference's functions read or change."""
    scopes = symtable.symtable(text, "reference", "exec").get_children()
    for scope in scopes:
        scopes += scope.get_children()
    used = {s.get_name() for scope in scopes for s in scope.get_symbols() if s.is_global()}
    return {name for name, s in _top_level(text).items() if name in used and not s.is_namespace()}
