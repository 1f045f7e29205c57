"""The record of what each student handed in, which outlasts the download."""

from dataclasses import dataclass, field

from grader.batch.download.handin import Person


@dataclass(frozen=True)
class Manifest:
    """A submission, with a hash in place of each file's contents."""

    files: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    chosen: str = ""
    encodings: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Work:
    """One student's latest attempt, as the store keeps it."""

    person: Person  # as the download has them
    manifest: Manifest = field(default_factory=Manifest)
    code: str = ""  # its fingerprint
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # about the files
    problem: str = ""  # why nothing can be graded
    order: str = ""  # greater for a later attempt; empty if the download does not say
    added: bool = False  # it came with --add
    replaced: tuple[str, ...] = ()  # the fingerprints of the attempts that it took the place of
