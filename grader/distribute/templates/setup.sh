#!/usr/bin/env bash
# Gradescope runs this once, to build the image. The grader needs only Python 3.10 or newer.
set -eu

has_python() { python3 -c 'import ctypes, multiprocessing, sys; sys.exit(sys.version_info < (3, 10))'; }

if ! has_python 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3
    has_python || { echo "Python 3.10 or newer is needed; choose a newer base image." >&2; exit 1; }
fi
