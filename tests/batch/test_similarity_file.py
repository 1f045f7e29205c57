import csv

from batch.downloads import write_folder
from batch.sums import RIGHT, scores
from browser import open_page

from grader.batch.output.similarity import read_pairs

ODD = """\
def add(a, b):
    total = a
    while b != 0:
        carry = (total & b) << 1
        total ^= b
        b = carry
    return total

def double(n):
    pair = [n for _ in "ab"]
    return sum(pair) + 0 * len(pair)
"""


def rows(tmp_path):
    with (tmp_path / "out/similarity.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_a_copy_is_listed_for_the_staff_alone_until_it_is_the_template(batch, tmp_path):
    code = {"ann": ODD, "bo": "# Mine\n" + ODD.replace("total", "t"), "cy": RIGHT, "di": RIGHT}
    source = write_folder(tmp_path / "class", {f"{s}/sums.py": text for s, text in code.items()})
    assert "1 pair" in batch(source)
    first, *rest = rows(tmp_path)
    assert (first["student_a"], first["student_b"], first["likely"]) == ("ann", "bo", "yes")
    assert (first["lines_a"], first["lines_b"]) == ("sums.py: 2-7 10-11", "sums.py: 3-8 11-12")
    assert all(float(row["similarity"]) < float(first["similarity"]) for row in rest)
    assert not any(row["likely"] for row in rest)
    assert read_pairs(tmp_path / "out")[0].lines_a == {"sums.py": {*range(2, 8), 10, 11}}
    assert set(scores(tmp_path).values()) == {"10"}
    assert "similar" not in (tmp_path / "out/feedback/ann.html").read_text()
    with open_page(tmp_path / "out/index.html") as page:
        assert page.locator("#copies a").all_inner_texts() == ["ann", "bo"]

    write_folder(tmp_path / "course", {"student_template/sums.py": ODD})
    batch(source)
    assert not any(row["student_a"] == "ann" for row in rows(tmp_path))
