"""Which modules some parsed code imports."""

import ast


def imported_modules(node: ast.AST) -> list[str]:
    """Return the modules that an import statement names; none for any other node."""
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module or ""] if isinstance(node, ast.ImportFrom) else []


def imported_packages(tree: ast.AST) -> set[str]:
    """Return the first part of the name of each module that is imported anywhere in the tree."""
    return {name.partition(".")[0] for node in ast.walk(tree) for name in imported_modules(node)}
