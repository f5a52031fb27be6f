import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from boundlab.deadline import run_within

PATIENCE = 120
ENDLESS = (pow, 9, 9**10)  # holds the interpreter lock throughout


def test_the_worker_is_another_process_and_is_kept():
    assert run_within(PATIENCE, os.getpid) == run_within(PATIENCE, os.getpid) != os.getpid()


def test_errors_are_raised_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        run_within(PATIENCE, divmod, 1, 0)


def test_printing_does_not_garble_the_reply():
    assert run_within(PATIENCE, os.write, 1, b"noise") == 5


def test_work_stuck_in_c_code_is_ended():
    worker = run_within(PATIENCE, os.getpid)
    with pytest.raises(TimeoutError):
        run_within(0.2, *ENDLESS)
    assert run_within(PATIENCE, os.getpid) != worker


def test_a_dead_worker_is_reported_and_replaced():
    with pytest.raises(ChildProcessError, match="status 7"):
        run_within(PATIENCE, os._exit, 7)
    with pytest.raises(TimeoutError):  # while the next one loads
        run_within(0, abs, -1)
    assert run_within(PATIENCE, abs, -1) == 1


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(2) as threads:
        squares = threads.map(lambda n: run_within(PATIENCE, pow, n, 2), range(40))
    assert list(squares) == [n**2 for n in range(40)]


def test_an_unguarded_script_in_a_folder_of_shadowing_files(tmp_path):
    folder = tmp_path / "current"
    folder.mkdir()
    for name in ("sympy", "random", "z3"):
        (folder / f"{name}.py").write_text("raise SystemExit('shadowed')")
    script = tmp_path / "script.py"
    script.write_text("from boundlab.deadline import *\nprint(run_within(120, abs, -3))")
    done = subprocess.run([sys.executable, script], cwd=folder, capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("3", "")


PARENT = """
import os, time
from boundlab.deadline import run_within
run_within(120, os.getpid)
print("ready", flush=True)
run_within({})
"""


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("work", "ending"),
    [
        ("900, time.sleep, 900", "SIGINT"),
        ("900, time.sleep, 900", "SIGKILL"),
        ("0.6, pow, 9, 9**10", "SIGKILL"),
    ],
)
def test_no_worker_outlives_its_parent(work, ending):
    command = [sys.executable, "-c", PARENT.format(work)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"ready"
        time.sleep(0.2)
        parent.send_signal(getattr(signal, ending))
        parent.communicate(timeout=PATIENCE)  # returns only once the worker has closed stderr too
    assert parent.returncode != 0
