import gzip
import os
import stat
import tarfile
import zipfile

import pytest
from batch.downloads import read_class, tarred, write_folder, write_zip, zipped

from grader.engine.errors import GraderError
from grader.engine.intake.submission import MAX_FILE_BYTES
from grader.intake.archives import MAX_ENTRIES, MAX_PACKED_BYTES


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def packed_by(method):
    member = zipfile.ZipInfo("sums.py")
    member.compress_type = method
    return zipped({member: "1"})


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth > 1 else {"sums.py": "1"})


def with_directory_field(offset, value):
    data = bytearray(zipped({"sums.py": "print(1)"}))
    start = data.index(b"PK\x01\x02") + offset
    data[start : start + len(value)] = value
    return bytes(data)


REFUSED = {
    "climbs out": (lambda: zipped({"sums.py": "1", "../x.py": "1"}), "points outside"),
    "climbs out on Windows": (lambda: zipped({"a\\..\\..\\sums.py": "1"}), "points outside"),
    "absolute": (lambda: zipped({"/tmp/sums.py": "1"}), "points outside"),
    "drive": (lambda: zipped({"C:/sums.py": "1"}), "points outside"),
    "link": (lambda: zipped({link("sums.py"): "../bo/sums.py"}), "is a link"),
    "deep": (lambda: zipped({"a/" * 40 + "sums.py": "1"}), "more than 32 folders deep"),
    "long name": (lambda: zipped({"sums_" * 300 + ".py": "1"}), "over 1024 characters"),
    "nested": (lambda: nested(4), "nested more than 3 deep"),
    "many": (lambda: zipped(dict.fromkeys(map(str, range(MAX_ENTRIES + 1)), "")), "20,000"),
    "large": (lambda: bytes(MAX_PACKED_BYTES + 1), "limit of 64 MB"),
    "swells": (lambda: with_directory_field(24, (2**31).to_bytes(4, "little")), "512 MB"),
    "lies about its size": (lambda: with_directory_field(24, b"\2\0\0\0"), "cannot be read"),
    "encrypted": (lambda: with_directory_field(8, b"\1\0"), "needs a password"),
    "bzip2": (lambda: packed_by(zipfile.ZIP_BZIP2), "unusual method"),
    "cut short": (lambda: zipped({"sums.py": "1"})[:-30], "is damaged"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_bad_zip_is_refused_for_that_student_only(tmp_path, kind):
    make, reason = REFUSED[kind]
    _, collected = read_class(write_folder(tmp_path, {"ann/w.zip": make(), "bo/sums.py": "1"}))
    assert reason in collected["ann"]
    assert collected["bo"].submission.files == {"sums.py": b"1"}


def test_bad_entries_of_the_download_itself(tmp_path):
    files = {"ann/../../x.py": "", link("cy/sums.py"): "x", "../y.py": "", "bo/sums.py": "1"}
    download, collected = read_class(write_zip(tmp_path / "class.zip", files))
    assert "points outside" in collected["ann"]
    assert "is a link" in collected["cy"]
    assert collected["bo"].submission.files == {"sums.py": b"1"}
    assert [stray.path for stray in download.strays] == ["../y.py"]


def test_a_zipped_project_with_its_virtual_environment_is_fine(tmp_path):
    project = {"p/sums.py": "1", "p/venv/pyvenv.cfg": "", link("p/venv/bin/python"): "/bin/python"}
    files = {"ann/w.zip": zipped(project), "bo/w.zip": nested(3)}
    _, collected = read_class(write_folder(tmp_path, files))
    assert collected["ann"].submission.files["w.zip/p/sums.py"] == b"1"
    assert collected["bo"].submission.files == {"w.zip/in.zip/in.zip/sums.py": b"1"}


def test_utf8_names_without_their_flag_keep_their_accents(tmp_path):
    data = zipped({"josXX/sums.py": "1", "bo/sums.py": "2"}).replace(b"XX", "é".encode())
    (tmp_path / "class.zip").write_bytes(data)
    assert list(read_class(tmp_path / "class.zip")[1]) == ["bo", "josé"]


def test_a_zip_that_differs_from_the_loose_file_is_a_doubt(tmp_path):
    files = {"ann/sums.py": "1", "ann/w.zip": zipped({"sums.py": "2"})}
    files |= {"bo/sums.py": "1", "bo/w.zip": zipped({"sums.py": "1"})}
    _, collected = read_class(write_folder(tmp_path, files))
    assert "different versions of sums.py" in collected["ann"].doubts[0]
    assert not collected["bo"].doubts


def test_leaving_out_code_is_a_doubt_but_leaving_out_a_video_is_not(tmp_path):
    large = bytes(MAX_FILE_BYTES + 1)
    files = {"ann/sums.py": large, "ann/extra.py": "1", "bo/sums.py": "1", "bo/demo.mp4": large}
    _, collected = read_class(write_folder(tmp_path, files))
    assert collected["ann"].doubts == ("sums.py was left out: it is too large.",)
    assert not collected["bo"].doubts


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_a_link_to_a_classmate_is_not_followed(tmp_path):
    write_folder(tmp_path, {"ann/": "", "bo/sums.py": "1"})
    (tmp_path / "ann/sums.py").symlink_to("../bo/sums.py")
    (tmp_path / "cy.py").symlink_to("bo/sums.py")
    _, collected = read_class(tmp_path)
    assert "is a link" in collected["ann"]
    assert "is a link" in collected["cy"]


def test_a_download_that_was_cut_short_is_named(tmp_path):
    (tmp_path / "class.zip").write_bytes(zipped({"ann/sums.py": "1"})[:-30])
    with pytest.raises(GraderError, match="download it again"):
        read_class(tmp_path / "class.zip")


def tar_link():
    member = tarfile.TarInfo("sums.py")
    member.type, member.linkname = tarfile.SYMTYPE, "/etc/passwd"
    return tarred({member: ""})


@pytest.mark.parametrize("compression", ["", "gz", "bz2", "xz"])
def test_a_tar_file_is_opened_whatever_packed_it(tmp_path, compression):
    files = {"ann/w.tgz": tarred({"./sums.py": "1", "._sums.py": "junk"}, compression)}
    _, collected = read_class(write_folder(tmp_path, files))
    assert collected["ann"].submission.files == {"w.tgz/sums.py": b"1"}


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: tarred({"../sums.py": "1"}), "points outside"),
        (tar_link, "is a link"),
        (lambda: tarred({"sums.py": "1" * 9000})[:2000], "is damaged"),
        (lambda: tarred({"sums.py": "1"}, "gz")[:-20], "is damaged"),
        (lambda: gzip.compress(bytes(2**20)) * 1000, "limit of 64 MB"),
    ],
)
def test_a_bad_tar_file_is_refused(tmp_path, make, reason):
    _, collected = read_class(write_folder(tmp_path, {"ann/w.tar.gz": make()}))
    assert reason in collected["ann"]
