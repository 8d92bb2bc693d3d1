"""A long batch shows how far it has got, but only where that cannot spoil its answers."""

import json
import os
import subprocess
import time
from contextlib import suppress

import pytest

from tests.api.questions import BATCH
from tests.processes import MJCALC


def batch(*, stdout_on_terminal, stderr_on_terminal):
    """What stdout and stderr get from a batch whose two lines come some time apart."""
    (out, out_end), (err, err_end) = (
        os.openpty() if on_terminal else os.pipe()
        for on_terminal in (stdout_on_terminal, stderr_on_terminal)
    )
    command, line = [*MJCALC, "score", "--batch", "-"], f"{BATCH[0]}\n".encode()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out_end, stderr=err_end) as child:
        os.close(out_end)
        os.close(err_end)
        child.stdin.write(line)
        child.stdin.flush()
        first = os.read(out, 1)
        time.sleep(0.3)
        child.stdin.write(line)
        child.stdin.close()
        return first + rest_of(out), rest_of(err)


def rest_of(descriptor):
    data = b""
    with suppress(OSError):  # How a terminal says that its other end has closed.
        while more := os.read(descriptor, 4096):
            data += more
    os.close(descriptor)
    return data


def test_progress_is_shown_and_then_wiped():
    out, err = batch(stdout_on_terminal=False, stderr_on_terminal=True)
    assert [json.loads(line)["tai"] for line in out.splitlines()] == [5, 5]
    assert err.endswith(b"\r2 lines scored\r" + b" " * len("2 lines scored") + b"\r")


@pytest.mark.parametrize(("stdout", "stderr"), [(True, True), (True, False), (False, False)])
def test_elsewhere_there_is_none(stdout, stderr):
    out, err = batch(stdout_on_terminal=stdout, stderr_on_terminal=stderr)
    assert (len(out.splitlines()), err) == (2, b"")
