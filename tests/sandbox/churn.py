"""Has a guest make and remove files for many ticks of the watch, and prints what stopped it."""

from grader.engine.sandbox import attacks

CHURN = """
import pathlib, shutil
for turn in range(150):
    pathlib.Path('a/b').mkdir(parents=True)
    pathlib.Path('a/text').write_text('x')
    os.replace('a/text', 'moved')
    shutil.rmtree('a')
"""

if __name__ == "__main__":
    with attacks.probing_sandbox() as sandbox:
        print(attacks.obstacle(sandbox, CHURN, {}) or "nothing")
