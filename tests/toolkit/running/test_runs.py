"""A result is the same wherever it is computed, and a run that breaks loses nothing."""

import errno
import json
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import boundlab
from boundlab.running import journal

SEARCH = """
    from neighbour import square

    y = measured("y")
    squares = Claim("squares", "A square in [0, 1]", y <= 1)

    @search(squares, over=lambda draw: {"v": draw.real("v", -1, 1)}, instances=50)
    def squared(v):
        return {y: square(v)}
"""
# Each block leaves a mark. The third ends its process, once, if a file tells it how.
FRAGILE = """
    import os
    from pathlib import Path

    here = Path(__file__).resolve().parent
    fragile = Claim("fragile", "", E(x) <= 0.6)

    @experiment(fragile, grid={n: range(1, 7)})
    def marked(rng, trials, n):
        with (here / "marks").open("a") as marks:
            marks.write(f"{n} ")
        if n == 3 and (order := here / "signal").exists():
            number = int(order.read_text())
            order.unlink()
            os.kill(os.getpid(), number)
        return {x: rng.random(trials)}
"""


def boundlab_process(*words):
    command = [sys.executable, "-m", "boundlab", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=200)


def claims_in(folder):
    return json.loads((folder / "results.json").read_text("utf-8"))["claims"]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != journal.NAME)
    return {path: path.read_bytes() for path in files}


@pytest.fixture
def scheduler():
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster.scheduler_address


def test_one_job_two_jobs_and_a_cluster_that_loses_a_worker_agree(user_file, tmp_path, scheduler):
    (tmp_path / "neighbour.py").write_text("def square(v):\n    return v * v\n")
    path = user_file(SEARCH + FRAGILE)
    one, two = (boundlab.verify(path, jobs=jobs).claims for jobs in (1, 2))
    (tmp_path / "signal").write_text(str(int(signal.SIGKILL)))
    assert one == two == boundlab.verify(path, scheduler=scheduler).claims
    assert not (tmp_path / "signal").exists()
    assert [claim.verdict for claim in one] == ["supported"] * 3


def test_an_unreachable_scheduler_is_a_clear_error(command, user_file):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = command(
            "check", user_file(), "--scheduler", "tcp://{}:{}".format(*closed.getsockname())
        )
    assert done.returncode == 2
    assert "cannot reach a scheduler" in done.stderr


def test_a_claim_does_not_depend_on_which_others_run(command, user_file):
    path = user_file(FRAGILE)
    together, alone = (
        command("check", path, "--json", *only) for only in ([], ["--only", "spread"])
    )
    assert json.loads(together.stdout)["claims"][0] == json.loads(alone.stdout)["claims"][0]


@pytest.mark.parametrize(("number", "jobs"), [(signal.SIGINT, 1), (signal.SIGKILL, 2)])
def test_an_interrupted_run_leaves_earlier_results_and_resumes(user_file, tmp_path, number, jobs):
    path, out, marks = user_file(FRAGILE), tmp_path / "out", tmp_path / "marks"
    boundlab.verify(path, out=out, jobs=1)
    earlier, claims, all_marks = contents(out), claims_in(out), marks.read_text().split()

    (tmp_path / "signal").write_text(str(int(number)))
    stopped = boundlab_process("check", path, "--out", out, "--jobs", jobs)
    assert stopped.returncode != 0
    assert "--resume" in stopped.stderr
    assert "Traceback" not in stopped.stderr
    assert contents(out) == earlier

    marks.write_text("")
    boundlab.verify(path, out=out, jobs=1, resume=True)
    assert claims_in(out) == claims
    assert 0 < len(marks.read_text().split()) < len(all_marks)


@pytest.mark.parametrize("change", ["seed", "settings", "code"])
def test_resuming_reuses_nothing_from_another_run(user_file, tmp_path, monkeypatch, change):
    path, out = user_file(), tmp_path / "out"
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr(boundlab.report, "write", lambda *_: 1 / 0)
        boundlab.verify(path, out=out, jobs=1)
    if change == "code":
        path.write_text(path.read_text().replace("mean(axis=1)", "max(axis=1)"))
    options = {"seed": {"seed": 1}, "settings": {"settings": {"n": [2, 3]}}, "code": {}}[change]
    resumed = boundlab.verify(path, out=out, jobs=1, resume=True, **options)
    assert resumed["spread"].evidence == boundlab.verify(path, jobs=1, **options)["spread"].evidence


def test_a_full_disk_leaves_earlier_results_whole(command, user_file, tmp_path, monkeypatch):
    command("check", user_file(), "--out", "out")
    earlier, write = contents(tmp_path / "out"), Path.write_bytes

    def nearly_full(path, content):
        if content.startswith(b'{"format"'):
            write(path, content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", nearly_full)
    done = command("check", "bound.py", "--out", "out", "--seed", 1)
    assert (done.returncode, "No space left" in done.stderr) == (1, True)
    assert contents(tmp_path / "out") == earlier


def test_a_fault_spares_other_claims_and_can_be_replayed(command, user_file):
    path = user_file("""
        broken = Claim("broken", "", E(x) <= 0.6)

        @experiment(broken, grid={n: [1, 2]})
        def sometimes_nan(rng, trials, n):
            print("chatter")
            return {x: np.where(rng.random(trials) < 0.001 * (n - 1), np.nan, 0.5)}
        """)
    done = command("check", path, "--json")
    whole, broken = json.loads(done.stdout)["claims"]
    assert (done.returncode, whole["verdict"], broken["verdict"]) == (1, "supported", None)
    cell, trial = broken["error"].rpartition("--replay ")[2].split(":")
    for offset, value in ((0, "nan"), (-1, "0.5")):
        replayed = command(
            "check", path, "--only", "broken", "--replay", f"{cell}:{int(trial) + offset}"
        )
        assert replayed.stdout == f"n = 2\nx = {value}\n"
