"""Landlock: the kernel keeps a process to the files that it was granted (Linux 5.13 and up)."""

import os
import stat
import struct

from grader.engine.sandbox import libc, readable

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_BENEATH = 1

_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = 2, 4, 8, 16, 32
_MAKE_DIR, _MAKE_FILE, _MOVE, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_READ = _READ_FILE | _READ_DIR
_CHANGE = _WRITE_FILE | _TRUNCATE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _MOVE
_FOR_FILES = _READ_FILE | _WRITE_FILE | _TRUNCATE
_RIGHTS_KNOWN_TO_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # and 16 from then on


class FileRules:
    """The files that a guest may use. Raises OSError if the kernel has no Landlock.

    The rules are prepared once in the fork server, and enforced in each guest.
    """

    def __init__(self, roots: set[str], private: set[str], scratch_root: str) -> None:
        version = libc.call("syscall", _CREATE_RULESET, None, 0, 1)
        self._known = (1 << _RIGHTS_KNOWN_TO_VERSION.get(version, 16)) - 1
        tcp = 0b11 if version >= 4 else 0
        signals_and_abstract_sockets = 0b11 if version >= 6 else 0
        self._handled = struct.pack("QQQ", self._known, tcp, signals_and_abstract_sockets)
        self._common = [self._rule(root, _READ) for root in roots]
        self._common.append(self._rule(os.devnull, _FOR_FILES))
        # Rules only grant, so leaving out a private folder takes one for each of its siblings.
        # Those hundreds go in a layer of their own that is built once; a guest must satisfy both.
        self._shared_layer = self._layer(self._common[-1:])
        self._grant(self._shared_layer, scratch_root, _READ | _CHANGE)
        for root in roots:
            parts = readable.around(root, private)
            if parts != [root]:  # imports must list it
                self._grant(self._shared_layer, root, _READ_DIR)
            for path in parts:
                self._grant(self._shared_layer, path, _READ)

    def enforce(self, scratch: str) -> None:
        """Keep this process to the readable roots and `scratch`.

        This leaves descriptors open, which the caller must close.
        """
        own_layer = self._layer([*self._common, self._rule(scratch, _READ | _CHANGE)])
        libc.call("syscall", _RESTRICT_SELF, self._shared_layer, 0)
        libc.call("syscall", _RESTRICT_SELF, own_layer, 0)

    def _rule(self, path: str, rights: int) -> bytes:
        descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= _FOR_FILES
        return struct.pack("=Qi", rights & self._known, descriptor)

    def _layer(self, rules: list[bytes]) -> int:
        layer = libc.call("syscall", _CREATE_RULESET, self._handled, len(self._handled), 0)
        for rule in rules:
            libc.call("syscall", _ADD_RULE, layer, _PATH_BENEATH, rule, 0)
        return layer

    def _grant(self, layer: int, path: str, rights: int) -> None:
        try:
            rule = self._rule(path, rights)
        except (FileNotFoundError, PermissionError):  # then the guest has no use for it either
            return
        libc.call("syscall", _ADD_RULE, layer, _PATH_BENEATH, rule, 0)
        os.close(struct.unpack("=Qi", rule)[1])
