"""Fairgrade as a user gets it: a wheel, installed by pip in a new environment."""

import os
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]


@dataclass(frozen=True)
class Installation:
    scripts: Path
    site_packages: Path

    def command(self, program, *words):
        """The command line that runs its `grader` or its `python`."""
        return [str(self.scripts / program), *map(str, words)]

    def run(self, program, *words, cwd, status=0):
        """Run `grader` or `python`, require an exit status, and return the standard output."""
        ran = subprocess.run(
            self.command(program, *words),
            cwd=cwd,
            env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
            capture_output=True,
            text=True,
        )
        assert ran.returncode == status, ran.stdout + ran.stderr
        return ran.stdout


def install(folder):
    """Build the wheel and install it under `folder`, without using the network."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=REPOSITORY, check=True, capture_output=True)
    home = folder / "venv"
    venv.create(home, symlinks=os.name != "nt")
    scheme = "nt" if os.name == "nt" else "posix_prefix"
    paths = sysconfig.get_paths(scheme, {"base": home, "platbase": home})
    installed = Installation(Path(paths["scripts"]), Path(paths["purelib"]))
    pip = [sys.executable, "-m", "pip", "--python", home, "install", "--no-index", "--no-deps"]
    subprocess.run([*pip, *folder.glob("*.whl")], check=True, capture_output=True)
    # Its dependencies are borrowed from this environment. Python does not read the .pth files of
    # a folder that is added this way, so the checkout stays out of sight.
    (installed.site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return installed
