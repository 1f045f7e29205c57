"""What one guest may use, on every platform."""

MEMORY_BYTES = 512 * 2**20
PACKAGE_BYTES = 1536 * 2**20  # more for a spawned guest, which imports the packages by itself
SPARE_GUESTS = 2  # that a fork server keeps forked and confined before they are asked for
SCRATCH_BYTES = 32 * 2**20
SCRATCH_FILES = 1000
OPEN_FILES = 64
THREADS = 256

MESSAGE_BYTES = 64 * 2**20
MESSAGE_VALUES = 3_000_000  # size alone is no bound: "[]," grows twentyfold when parsed
MESSAGE_DEPTH = 200
NUMBER_DIGITS = 4300

# All of the answers to one request, which the grader holds at once.
REQUEST_BYTES = 64 * 2**20
REQUEST_VALUES = 3_000_000
