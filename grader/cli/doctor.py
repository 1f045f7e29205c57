"""`grader doctor`: tries each protection and says which hold."""

import argparse
import sys

from grader.engine.sandbox import attacks
from grader.engine.sandbox.launcher import FULL_PROTECTION

_WEAKER = """\
Weaker than the full sandbox: {missing}.
That is enough for checking your own work. Grade other people's on Linux 5.13 or newer,
with Landlock and seccomp turned on."""


def configure(parser: argparse.ArgumentParser) -> None:
    """Describe the command, which takes no arguments."""
    parser.epilog = "Exits 1 if a protection that reports would list does not hold."


def run(arguments: argparse.Namespace) -> int:
    """Attack each protection and print which held. Exits 1 if one that is claimed did not."""
    print(f"Python {sys.version.split()[0]} on {sys.platform}")
    with attacks.bait() as names, attacks.probing_sandbox() as sandbox:
        results = list(attacks.try_all(sandbox, names))
        missing = sandbox.missing
    broken = []
    for protection in FULL_PROTECTION:
        obstacles = {a.attempt: obstacle for a, obstacle in results if a.protection == protection}
        claimed, held = protection not in missing, all(obstacles.values())
        if claimed and not held:
            broken.append(protection)
        print(f"\n{protection}: {_verdict(claimed, held)}")
        for attempt, obstacle in obstacles.items():
            print(f"  {'stopped' if obstacle else 'ALLOWED'}  {attempt}")
    if broken:
        print(f"\nDo not grade other people's work here. Broken: {', '.join(broken)}.")
    elif missing:
        print("\n" + _WEAKER.format(missing=", ".join(missing)))
    else:
        print("\nEvery protection is in force.")
    return 1 if broken else 0


def _verdict(claimed: bool, held: bool) -> str:
    if claimed:
        return "in force" if held else "BROKEN"
    return "stops accidents only" if held else "not in force"
