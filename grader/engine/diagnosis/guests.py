"""Starts the search's guests. Their code is sent only now, so correct work never pays for it."""

import marshal
from binascii import b2a_base64
from functools import cache

from grader.engine.guest import search
from grader.engine.model.plain import Plain
from grader.engine.sandbox.channel import Guest
from grader.engine.sandbox.launcher import Sandbox
from grader.engine.sandbox.payload import module_code


def start_guest(sandbox: Sandbox, entry: str, first: dict[str, Plain]) -> Guest:
    """Return a guest in which the module `entry` of `guest.search` is serving `first`."""
    guest = sandbox.start()
    guest.send(
        {"task": "extend", "entry": f"{search.__name__}.{entry}", "codes": _codes(), **first}
    )
    return guest


@cache
def _codes() -> str:
    names = [f"{search.__name__}.{module}" for module in search.MODULES]
    return b2a_base64(marshal.dumps({name: module_code(name) for name in names})).decode()
