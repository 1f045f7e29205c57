"""What the worst hw8 submissions cost the grader, in time and in its own memory.

Run it from the repository, on Linux, with any of the names in FIRST_LINES or with none for all.
Each submission is the reference with one line added at the start of every function.
"""

import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import grader

ROOT = Path(__file__).resolve().parent.parent
MEMORY_CAP = 2 * 2**30
FIRST_LINES = {
    "blocks": "import queue; queue.Queue().get()",
    "loops": "while True: pass",
    "prints-7MB": "print('12 345 ' * 10**6)",
    "prints-70MB": "[print('12 345 ' * 10**6) for _ in range(10)]",
}


def measure(name: str) -> None:
    """Grade one submission in this process, and print what that took."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    reference = (ROOT / "reference" / "assign8.py").read_text("utf-8")
    source = re.sub(r"(?m)^def .*:$", lambda line: f"{line[0]}\n    {FIRST_LINES[name]}", reference)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "assign8.py").write_text(source, "utf-8")
        started = time.monotonic()
        report = grader.grade(folder, spec=ROOT)
    seconds = time.monotonic() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    causes = Counter(c.cause or c.status for e in report.exercises for c in e.checks)
    print(f"{name}: {seconds:.1f} s, {megabytes} MB, {report.pending} pending, {dict(causes)}")


if __name__ == "__main__":
    if len(sys.argv) == 2:
        measure(sys.argv[1])
    else:
        grader.grade(ROOT / "reference", spec=ROOT, only="roll")  # so that the key is in the cache
        for each in sys.argv[1:] or FIRST_LINES:
            subprocess.run([sys.executable, __file__, each], check=True)
