"""What a student does to a copy so that it does not look like one. Each changes a tree in place."""

import ast
import itertools

MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
MIRRORED |= {ast.Eq: ast.Eq, ast.NotEq: ast.NotEq}
FILLERS = [
    "unused{n} = {n}",
    "print('debug', {n})",
    "if False:\n    print({n})",
    "note{n} = str({n})",
    "assert {n} >= 0",
]
HELPER = """
def helper{n}(first, second):
    spare = [first * {n}, second]
    while len(spare) < {n}:
        spare.append(spare[-1] - first % {n})
    return spare
"""


def rename(tree, chance):
    """Give every variable another name, and reword every message."""
    names = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    names |= {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    new = {name: f"{chance.choice('pqwz')}{number}" for number, name in enumerate(sorted(names))}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = new[node.arg]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            node.value = " ".join(["Now", *reversed(node.value.split())])


def reorder(tree, chance):
    """Shuffle each run of functions, and each run of assignments of constants."""

    def kind(statement):
        constant = isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant)
        return "def" if isinstance(statement, ast.FunctionDef) else constant or id(statement)

    for block in blocks(tree):
        runs = [list(run) for _, run in itertools.groupby(block, kind)]
        block[:] = [statement for run in runs for statement in chance.sample(run, len(run))]


def reword(tree, chance):
    """Mirror comparisons, swap branches, spell out `+=`, and turn counting loops into `while`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in MIRRORED:
            node.left, node.comparators = node.comparators[0], [node.left]
            node.ops = [MIRRORED[type(node.ops[0])]()]
        elif isinstance(node, ast.If) and node.orelse and chance.random() < 0.5:
            node.test = ast.UnaryOp(ast.Not(), node.test)
            node.body, node.orelse = node.orelse, node.body
    for block in blocks(tree):
        block[:] = [new for statement in block for new in respelled(statement, chance)]


def respelled(statement, chance):
    """Return statements that do the work of this one."""
    if isinstance(statement, ast.AugAssign):
        value = ast.unparse(ast.BinOp(statement.target, statement.op, statement.value))
        return ast.parse(f"{ast.unparse(statement.target)} = {value}").body
    if isinstance(statement, ast.Return) and statement.value and chance.random() < 0.5:
        return ast.parse(f"outcome = {ast.unparse(statement.value)}\nreturn outcome").body
    is_counting = isinstance(statement, ast.For) and ast.unparse(statement.iter)[:6] == "range("
    bounds = (
        [ast.unparse(bound) for bound in getattr(statement.iter, "args", ())] if is_counting else []
    )
    if len(bounds) in (1, 2) and chance.random() < 0.5:
        i, (start, stop) = ast.unparse(statement.target), ["0", *bounds][-2:]
        first, loop = ast.parse(f"{i} = {start}\nwhile {i} < {stop}:\n    {i} += 1").body
        loop.body[:0] = statement.body
        return [first, loop]
    return [statement]


def pad(tree, chance):
    """Add statements that do nothing useful, and a function that is never called."""
    for block in blocks(tree)[1:]:
        if chance.random() < 0.5:
            filler = chance.choice(FILLERS).format(n=chance.randrange(2, 999))
            block.insert(chance.randrange(len(block)), ast.parse(filler).body[0])
    tree.body += ast.parse(HELPER.format(n=chance.randrange(2, 999))).body


def blocks(tree):
    """Return every list of statements, the file's own first."""
    found = [getattr(node, name, None) for node in ast.walk(tree) for name in ("body", "orelse")]
    return [block for block in found if isinstance(block, list) and block]


def disguised(source, steps, chance):
    """Return the source after the steps. Its comments and layout are lost too."""
    tree = ast.parse(source)
    for step in steps:
        step(tree, chance)
    return ast.unparse(ast.fix_missing_locations(tree)) + "\n"
