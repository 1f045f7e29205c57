"""Who shares a grade with whom."""

from collections import defaultdict

from grader.decisions.kinds import Partnership
from grader.decisions.ledger import Ledger


def graded_with(ledger: Ledger) -> dict[str, str]:
    """Map each student who takes a partner's grade to the partner whose work is graded.

    Two TAs may each have named a different one of a team. Such a ring leads to nobody: "".
    """
    named = {each.student: each.graded_with for each in ledger.every(Partnership)}
    leads = {}
    for student in named:
        lead, passed = student, set()
        while lead in named and lead not in passed:
            passed.add(lead)
            lead = named[lead]
        leads[student] = "" if lead in passed else lead
    return leads


def teams(ledger: Ledger) -> list[list[str]]:
    """List each team, with the student whose work is graded first."""
    partners = defaultdict(list)
    for student, lead in sorted(graded_with(ledger).items()):
        if lead:
            partners[lead].append(student)
    return [[lead, *others] for lead, others in sorted(partners.items())]
