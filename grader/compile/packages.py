"""From the names under `packages` to the modules that a sandbox loads."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from importlib.util import find_spec

from grader.engine.intake.packages import missing
from grader.engine.intake.survey import Survey
from grader.engine.model.key import Package
from grader.spec.assignment import Assignment

# What nearly every use of a package imports, though importing the package does not.
USUAL_PARTS = {
    "matplotlib": ("matplotlib.pyplot", "matplotlib.backends.backend_agg"),
    "numpy": ("numpy.random",),
    "pandas": ("numpy.rec", "pandas.io.formats.string"),
    "pytest": ("pdb", "unittest", "unittest.mock"),
    "scipy": ("scipy.stats",),  # which brings most of the rest
}


def installed_packages(requirements: Sequence[str]) -> tuple[Package, ...]:
    """Find each package's modules. Raises `MissingPackage`."""
    packages = {requirement: _package(requirement) for requirement in requirements}
    if absent := [name for name, package in packages.items() if not package.modules]:
        raise missing(absent)
    return tuple(packages.values())


def packages_of(assignment: Assignment) -> tuple[Package, ...]:
    """Return the packages that it names, and those that its keys need. Raises `MissingPackage`."""
    functions = [f for exercise in assignment.exercises for f in exercise.spec.functions.values()]
    parts = [part for function in functions for part in (function, *function.checks)]
    packages = installed_packages(assignment.spec.packages)
    there = {module for package in packages for module in package.modules}
    if any(part.plot for part in parts) and "matplotlib" not in there:
        packages += installed_packages(["matplotlib"])
    if any(part.tests for part in parts) and "pytest" not in there:
        packages += (Package("pytest", ("pytest",), USUAL_PARTS["pytest"], hidden=True),)
    return packages


def with_parts_used(packages: Sequence[Package], surveys: Iterable[Survey]) -> tuple[Package, ...]:
    """Add the parts that the reference imports, such as scipy.stats, as students will too."""
    parts = (part for s in surveys for outline in s.outlines for part in outline.parts.values())
    imported = sorted({name for part in parts for name in part.imports if "." in name})
    completed = []
    for package in packages:
        used = [name for name in imported if name.partition(".")[0] in package.modules]
        completed.append(replace(package, parts=tuple(dict.fromkeys((*package.parts, *used)))))
    return tuple(completed)


def _package(requirement: str) -> Package:
    """Take the name as pip knows it (scikit-learn), or as it is imported (sklearn)."""
    name = re.split(r"[^\w.-]", requirement)[0]
    owners = _owners()
    modules = [m for m in owners if _canonical(name) in map(_canonical, owners[m])]
    if not modules and name.isidentifier() and find_spec(name):
        modules = [name]
        requirement = requirement.replace(name, owners.get(name, [name])[0], 1)
    public = sorted(module for module in modules if module.isidentifier() and module[0] != "_")
    main = [module for module in public if _canonical(module) == _canonical(name)] or public
    return Package(requirement, tuple(main), USUAL_PARTS.get(name.lower(), ()))


@cache
def _owners() -> dict[str, list[str]]:
    """Return the installed distributions, by the modules that they provide."""
    from importlib.metadata import packages_distributions  # slow, and most courses need none

    return dict(packages_distributions())


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
