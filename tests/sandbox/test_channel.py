"""Whatever a guest does, the grader gets a message or a reason, and the next guest is fine."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine.sandbox import attacks, channel, frames, limits, usage
from grader.engine.sandbox.channel import GuestLost

# The channel is the highest open descriptor.
WRITE = """
def is_open(number):
    try:
        return bool(os.fstat(number))
    except OSError:
        return False
os.write(max(filter(is_open, range(16))), bytes.fromhex(data))
"""
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text()
    | st.text('[]{}",\\'),
    lambda inner: st.lists(inner) | st.dictionaries(st.text('[]{}",\\a'), inner),
    max_leaves=12,
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def framed(body):
    return len(body).to_bytes(4, "big") + body


def depth(value):
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(depth, value), default=0) if isinstance(value, list) else 0


def decode(data):
    frames.count_values(data)
    return frames.parse(data)


def loss(sandbox, code, cpu_seconds=10):
    with sandbox.start() as guest:
        guest.send({"code": f"import os\n{code}"})
        with pytest.raises(GuestLost) as lost:
            guest.receive(cpu_seconds)
        guest.send({})
        with pytest.raises(GuestLost, match=lost.value.reason):
            guest.receive(cpu_seconds)
    assert attacks.obstacle(sandbox, "pass", {}) == ""
    return lost.value.reason


@seeded
@given(JSON)
def test_json_is_read_up_to_exactly_the_depth_limit(value):
    for _ in range(limits.MESSAGE_DEPTH - depth(value)):
        value = [value]
    assert decode(json.dumps(value).encode()) == value
    with pytest.raises(ValueError, match="deeply"):
        decode(json.dumps([value]).encode())


@seeded
@given(st.binary() | st.lists(st.sampled_from(b'[]{}",:\\1e9-.NaIfinty ')).map(bytes))
def test_any_bytes_give_plain_data_or_a_value_error(data):
    try:
        value = decode(data)
    except ValueError:
        return
    assert json.loads(json.dumps(value, allow_nan=False)) == json.loads(data)


def test_a_message_that_would_swell_when_parsed_is_refused():
    with pytest.raises(ValueError, match="too many"):
        decode(b"[" + b"[]," * limits.MESSAGE_VALUES + b"0]")
    text = "[," * limits.MESSAGE_VALUES
    assert decode(json.dumps(text).encode()) == text


def test_garbage_loses_only_that_guest(sandbox):
    bodies = [b"", b"{", b"\xff", b"NaN", b"[1e999]", b"9" * 5000, b"[" * 9000 + b"]" * 9000]
    for data in (b"Hello, world\n", *map(framed, bodies)):
        assert loss(sandbox, f"data = {data.hex()!r}\n{WRITE}") == "garbage"


def test_a_guest_that_ends_is_reported(sandbox):
    half_a_frame = f"data = {framed(b'[1, 2]')[:6].hex()!r}\n{WRITE}\nos._exit(0)"
    for code in ("os._exit(3)", "exit()", "import ctypes; ctypes.string_at(0); exit()"):
        assert loss(sandbox, code) == "exited"
    assert loss(sandbox, half_a_frame) == "exited"


def test_a_hog_in_c_code_runs_out_of_time(sandbox, monkeypatch):
    monkeypatch.setattr(channel, "CPU_GRACE_SECONDS", 0.1)
    assert loss(sandbox, "sum(range(10**11))", cpu_seconds=0.05) == "time"


def test_waiting_is_not_charged_as_cpu(sandbox, monkeypatch):
    monkeypatch.setattr(channel, "CPU_GRACE_SECONDS", 0.05)
    with sandbox.start() as guest:
        guest.send({"code": "import time; time.sleep(0.3)"})
        assert guest.receive(0.01) == {"result": None}
    monkeypatch.setattr(channel, "STALL_SECONDS", 0.1)
    assert loss(sandbox, "import time; time.sleep(60)", cpu_seconds=0.01) == "stalled"


def test_a_huge_list_runs_out_of_memory(sandbox):
    assert attacks.obstacle(sandbox, "[0] * 10**9", {}) in ("memory", "MemoryError")


@pytest.mark.skipif(not os.path.exists("/proc/self/stat"), reason="threads are counted on Linux")
def test_threads_are_limited(sandbox):
    code = f"""
import _thread, time
_thread.stack_size(2**17)
for _ in range({limits.THREADS + 1}):
    _thread.start_new_thread(time.sleep, (60,))
time.sleep(60)
"""
    assert loss(sandbox, code) == "memory"


def test_large_messages_cross_both_ways_for_several_rounds(sandbox):
    with sandbox.start() as guest:
        for text in ("é\ud800" * 300_000, "", "x" * 2_000_000):
            guest.send({"code": "result = text", "text": text})
            assert guest.receive(10) == {"result": text}


def test_sending_to_a_guest_that_does_not_read_returns(sandbox):
    with sandbox.start() as guest:
        guest.send({"code": "import time; time.sleep(0.2); exit()"})
        guest.send({"code": "", "ballast": "x" * 5_000_000})
        with pytest.raises(GuestLost, match="exited"):
            guest.receive(10)


def test_threads_share_a_sandbox(sandbox):
    def double(number):
        with sandbox.start() as guest:
            guest.send({"code": "result = 2 * number", "number": number})
            return guest.receive(10)["result"]

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(double, range(12))) == list(range(0, 24, 2))


@pytest.mark.skipif(not os.path.exists("/bin/ps"), reason="needs ps")
def test_ps_enforces_the_limits_where_there_is_no_proc(monkeypatch):
    monkeypatch.setenv("FAIRGRADE_PORTABLE", "1")
    monkeypatch.setattr(usage, "HAS_PROC", False)
    monkeypatch.setattr(limits, "MEMORY_BYTES", 50 * 2**20)
    monkeypatch.setattr(channel, "CPU_GRACE_SECONDS", 0.1)
    with attacks.probing_sandbox() as sandbox:
        assert loss(sandbox, "import time; hoard = b'x' * 10**8; time.sleep(60)") == "memory"
        assert loss(sandbox, "sum(range(10**11))", cpu_seconds=0.05) == "time"


def test_a_failed_start_is_tried_again(monkeypatch):
    monkeypatch.setenv("FAIRGRADE_PORTABLE", "1")
    real, failures = subprocess.Popen, [OSError("internal error")]

    def unreliable(*arguments, **options):
        if failures and options["stdout"] == subprocess.PIPE:
            raise failures.pop()
        return real(*arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", unreliable)
    with attacks.probing_sandbox() as sandbox:
        assert attacks.obstacle(sandbox, "pass", {}) == ""
    assert not failures
