"""Checks the filter for both architectures, though a machine can run only its own."""

import errno
import re
import struct
import sys
from pathlib import Path

import pytest

if sys.platform != "linux":
    pytest.skip("seccomp is Linux's", allow_module_level=True)

from grader.engine.sandbox import seccomp, syscalls

HEADERS = {
    "x86_64": "/usr/include/x86_64-linux-gnu/asm/unistd_64.h",
    "aarch64": "/usr/include/asm-generic/unistd.h",
}
ALLOW, KILL, REFUSE, ABSENT = 0x7FFF0000, 0x80000000, 0x50000 | errno.EPERM, 0x50000 | errno.ENOSYS
pytestmark = pytest.mark.parametrize(("column", "machine"), list(enumerate(syscalls.MACHINES)))


def verdict(program, architecture, number, *arguments):
    data = struct.pack("=IIQ6Q", number, architecture, 0, *(*arguments, 0, 0, 0, 0, 0, 0)[:6])
    place = value = 0
    while True:
        operation, if_true, if_false, operand = struct.unpack_from("HBBI", program, 8 * place)
        place += 1
        if operation == 0x06:
            return operand
        if operation == 0x20:
            (value,) = struct.unpack_from("I", data, operand)
        elif operation == 0x54:
            value &= operand
        else:
            holds = {0x15: value == operand, 0x35: value >= operand}[operation]
            place += if_true if holds else if_false


def test_the_numbers_are_the_kernels(column, machine):
    header = Path(HEADERS[machine])
    if not header.exists():
        pytest.skip(f"needs {header}")
    text = header.read_text().replace("__NR3264_fstatat", "__NR_newfstatat")
    known = dict(re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", text))
    table = syscalls.ALLOWED | syscalls.CONDITIONAL | {"seccomp": syscalls.SECCOMP}
    ours = {name: numbers[column] for name, numbers in table.items()}
    assert ours == {name: int(known.get(name, syscalls.ABSENT)) for name in table}


def test_only_listed_calls_pass(column, machine):
    program, architecture = seccomp.CallFilter(machine).program, syscalls.AUDIT_ARCHITECTURE[column]
    listed = {numbers[column] for numbers in syscalls.ALLOWED.values()}
    conditional = {numbers[column] for numbers in syscalls.CONDITIONAL.values()}
    for number in set(range(600)) - conditional:
        expected = ALLOW if number in listed else REFUSE if number < 435 else ABSENT
        assert verdict(program, architecture, number) == expected, number
    assert verdict(program, architecture, 0x40000000) == ABSENT  # the x32 numbering
    assert verdict(program, 0x40000003, 1) == KILL  # the 32-bit one
    clone = syscalls.CONDITIONAL["clone"][column]
    assert verdict(program, architecture, clone, 0x3D0F00) == ALLOW  # as for a thread
    assert verdict(program, architecture, clone, 0x1200011) == REFUSE  # as for a fork
