"""A case as a student could run it by hand."""

from grader.engine.demands.command_line import arguments_of
from grader.engine.demands.eof import input_ends
from grader.engine.demands.setup import setup_of
from grader.engine.demands.today import date_of
from grader.engine.model.key import Case, Function


def invocation(case: Case, function: Function) -> str:
    """Return the case's code or its command, after a comment on each of its circumstances."""
    lines = [f"# {remark}" for remark in circumstances(case, function)]
    lines += [setup_of(case), case.setup, case.call]
    if function.kind == "program":
        lines.append(command(case, function))
    return "\n".join(filter(None, lines))


def command(case: Case, function: Function) -> str:
    """Return the command that runs a program."""
    runner = "pytest" if function.tests else "python"
    return " ".join([runner, function.name, *map(_quoted, arguments_of(case))])


def circumstances(case: Case, function: Function) -> list[str]:
    """Return a phrase for each thing about the case that its code does not show."""
    remarks = [f"today is {date_of(case)}"] if date_of(case) else []
    if input_ends(case):
        remarks.append("the input ends after the lines typed" if case.answers else "with no input")
    if arguments_of(case) and function.kind != "program":
        remarks.append(f"sys.argv[1:] is {arguments_of(case)}")
    return remarks


def _quoted(word: str) -> str:
    is_plain = word and all(letter.isalnum() or letter in "-_.,/:=+@%" for letter in word)
    quote = "'" if '"' in word else '"'
    return word if is_plain else f"{quote}{word}{quote}"
