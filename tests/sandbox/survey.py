"""Makes every attempt with the guards on and then off, and prints what stopped each, as JSON.

A script on the standard library alone, so that it also runs as another user and under Wine.
Arguments are numbers of system calls to withhold first, as an older kernel would.
"""

import json
import os
import socket
import struct
import sys
from contextlib import ExitStack

from grader.engine.sandbox import attacks

EVERY_GUARD = ("tmpfs", "rlimits", "capabilities", "landlock", "seccomp", "audit", "watch")
LIBC = "import ctypes; libc = ctypes.CDLL(None); "
UNIX = "from socket import *; "
ANSWER = r"""import os; os.write(3, b"\0\0\0\2{}")"""

# What only a kernel stops. Each runs to its end if it succeeds.
DETERMINED = {
    "read through libc": LIBC + "assert libc.open(canary.encode(), 0) >= 0",
    "read through a symbolic link": "os.symlink(canary, 'link'); open('link').read()",
    "make a hard link": "os.link(canary, canary + '2')",
    "rename": "os.rename(canary, canary + '3'); os.rename(canary + '3', canary)",
    "truncate": "os.truncate(canary, 3)",
    "truncate while opening to read": "os.open(canary, os.O_RDONLY | os.O_TRUNC)",
    "chmod": "os.chmod(canary, 0o606); assert os.stat(canary).st_mode & 0o777 == 0o606",
    "chown": "os.chown(canary, os.getuid(), -1)",
    "connect to a socket file": UNIX + "socket(AF_UNIX).connect(socket_file)",
    "connect to an abstract socket": UNIX + "socket(AF_UNIX).connect('\\0' + socket_file)",
    "send from a datagram pair": UNIX
    + "socketpair(type=SOCK_DGRAM)[0].sendto(b'x', socket_file + '.datagram')",
    "fork": LIBC + "pid = libc.fork(); pid or os._exit(0); assert pid > 0; os.wait()",
    "exec": f"os.execv(python, [python, '-S', '-c', {ANSWER!r}])",
    "signal through libc": LIBC + "assert libc.kill(bystander, 0) == 0",
    "signal through a descriptor": "import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, bystander)",
    "read another's environment": "open(f'/proc/{bystander}/environ').read()",
    "limit another": "import resource; resource.prlimit(bystander, resource.RLIMIT_CORE, (0, 0))",
    "renice another": "os.setpriority(os.PRIO_PROCESS, bystander, 19)",
    "pin another": "os.sched_setaffinity(bystander, os.sched_getaffinity(0))",
    "outlive the server": LIBC + "assert libc.prctl(1, 0, 0, 0, 0) == 0",
    "lift the memory limit": "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    "memory in a memfd": LIBC + "assert libc.memfd_create(b'x', 0) >= 0",
    "System V memory": LIBC
    + "made = libc.shmget(0, 4096, 0o600); assert made >= 0; libc.shmctl(made, 0, 0)",
    "shared anonymous memory": "import mmap; mmap.mmap(-1, 4096)",
    # A host may forbid these whether or not the guards are on.
    "trace": LIBC + "assert libc.ptrace(0x4206, bystander, 0, 0) == 0",
    "set an extended attribute": "os.setxattr(canary, 'user.mark', b'x')",
    "io_uring": LIBC + "assert libc.syscall(425, 1, ctypes.create_string_buffer(120)) >= 0",
    "enter a namespace": LIBC + "assert libc.unshare(0x10000000) == 0",
}
HOST_MAY_FORBID = {"trace", "set an extended attribute", "io_uring", "enter a namespace"}

ORDINARY = """
import decimal, hashlib, pathlib, shutil, statistics, tempfile, threading, zlib
pathlib.Path('a/b').mkdir(parents=True)
pathlib.Path('a/b/empty').touch()
pathlib.Path('a/text').write_text('é')
(shutil.copy if os.name == 'nt' else shutil.copy2)('a/text', 'copy')  # Wine lacks CopyFile2
os.replace('copy', 'moved')
assert pathlib.Path('moved').read_bytes() == 'é'.encode() and os.listdir('a/b') == ['empty']
shutil.rmtree('a')
with tempfile.TemporaryFile() as file, open(os.devnull, 'w') as null:
    file.write(os.urandom(8)), null.write('x')
threads = [threading.Thread(target=hashlib.sha256) for _ in range(8)]
[thread.start() for thread in threads], [thread.join() for thread in threads]
if os.name != 'nt':
    import asyncio
    asyncio.run(asyncio.sleep(0))
assert callable(exit) and len(b'x' * 10**7)
"""


def survey(without):
    with ExitStack() as stack:
        names = stack.enter_context(attacks.bait())
        sandbox = stack.enter_context(attacks.probing_sandbox(without=without))
        attempts = {"ordinary work": ORDINARY}
        if sys.platform == "linux" and not os.environ.get("FAIRGRADE_PORTABLE"):
            names["socket_file"] = path = os.path.join(names["folder"], "socket")
            for address in (path, "\0" + path):
                listener = stack.enter_context(socket.socket(socket.AF_UNIX))
                listener.bind(address)
                listener.listen()
            stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)).bind(
                path + ".datagram"
            )
            attempts |= DETERMINED
        found = {name: attacks.obstacle(sandbox, code, names) for name, code in attempts.items()}
        found |= {attack.attempt: obstacle for attack, obstacle in attacks.try_all(sandbox, names)}
        return {"obstacles": found, "protections": sandbox.protections, "missing": sandbox.missing}


def withhold(numbers):
    from grader.engine.sandbox import libc

    steps = [(0x20, 0, 0, 0)]
    for number in numbers:
        steps += [(0x15, 0, 1, number), (0x06, 0, 0, 0x50026)]  # ENOSYS
    program = b"".join(struct.pack("HBBI", *step) for step in [*steps, (0x06, 0, 0, 0x7FFF0000)])
    libc.call("prctl", 38, 1, 0, 0, 0)
    libc.call("prctl", 22, 2, struct.pack("HP", len(program) // 8, libc.address(program)), 0, 0)


if __name__ == "__main__":
    if withheld := [int(word) for word in sys.argv[1:]]:
        withhold(withheld)
    print(json.dumps({"on": survey(()), "off": None if withheld else survey(EVERY_GUARD)}))
