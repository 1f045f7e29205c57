import shutil

import pytest
from review.driving import Tab, batch
from review.invented_class import write_class

SIZE = 10


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory, _private_cache):
    """A folder with the course, the download, the export and `graded`. No test changes it."""
    folder = tmp_path_factory.mktemp("week")
    write_class(folder, SIZE)
    options = ["--spec", folder / "course", "--gradebook", folder / "export.csv"]
    batch(folder / "submissions.zip", folder / "graded", *options)
    return folder


@pytest.fixture
def graded(graded_once, tmp_path):
    return shutil.copytree(graded_once / "graded", tmp_path / "graded")


@pytest.fixture
def tab(graded):
    return Tab(graded, "Ada")
