"""Run work in another process, which can be ended whatever the work is doing.

Workers are fresh interpreters rather than forks, so the caller may have threads and needs no
``__main__`` guard. Each is kept between calls, and each concurrent call has its own.
"""

import atexit
import contextlib
import faulthandler
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar

T = TypeVar("T")

_COMMAND = (sys.executable, "-P", "-c", "from boundlab.deadline import serve; serve()")
_SETTINGS = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_LONGEST_WAIT = 1e6  # seconds; the platforms' timers overflow not far above this
_GRACE = 1.0  # seconds that a worker leaves its parent to end it

# Keyed by process id, so that a forked child does not talk to its parent's workers.
_idle: defaultdict[int, list["_Worker"]] = defaultdict(list)


def start() -> None:
    """Have a worker load the prover now, so that it is ready by the time that it is needed."""
    _idle[os.getpid()].append(_take())


def run_within(seconds: float, function: Callable[..., T], *args: Any) -> T:
    """``function(*args)``, computed by a worker. What it raises there is raised here.

    Raises ``TimeoutError`` after ``seconds``, which include the wait for a worker to start, and
    ``ChildProcessError`` if the worker dies. The function and its arguments must be picklable.

    >>> run_within(60, pow, 2, 10)
    1024
    """
    end = time.monotonic() + min(seconds, _LONGEST_WAIT)
    request = pickle.dumps((function, args))
    worker = _take()
    try:
        reply = worker.ask(request, end)
    finally:
        if worker.busy:
            worker.stop()
        else:
            _idle[os.getpid()].append(worker)
    result: T
    result, error = pickle.loads(reply)
    if error is not None:
        raise error
    return result


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **_SETTINGS, "PYTHONPATH": _import_path()},
            cwd=Path(__file__).parent,  # so that it neither reads nor locks the user's folder
            start_new_session=True,  # Ctrl-C is for the parent, which then ends the worker
        )
        assert self.process.stdin and self.process.stdout
        self.requests = self.process.stdin
        self.replies = _listen(self.process.stdout, at_end=lambda: None)
        self.ready = self.busy = False

    def ask(self, request: bytes, end: float) -> bytes:
        if not self.ready:  # one that is still loading is spared, and serves a later call
            self._receive(end)
            self.ready = True
        if time.monotonic() >= end:
            raise TimeoutError("the time limit was reached")
        self.busy = True
        with contextlib.suppress(OSError):  # a dead worker shows in its replies
            _send(self.requests, pickle.dumps((end - time.monotonic(), request)))
        reply = self._receive(end)
        self.busy = False
        return reply

    def _receive(self, end: float) -> bytes:
        try:
            reply = self.replies.get(timeout=max(0, end - time.monotonic()))
        except Empty:
            raise TimeoutError("the time limit was reached") from None
        if reply is None:
            raise ChildProcessError(f"the worker ended with status {self.process.wait()}")
        return reply

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        with contextlib.suppress(OSError):
            self.requests.close()


def _take() -> _Worker:
    """An idle worker that is still alive, or else a new one."""
    with contextlib.suppress(IndexError):
        while (worker := _idle[os.getpid()].pop()).process.poll() is not None:
            worker.stop()
        return worker
    return _Worker()


@atexit.register
def _stop_idle_workers() -> None:
    for worker in _idle.pop(os.getpid(), []):
        worker.stop()


def _import_path() -> str:
    """The parent's path without the current folder, whose files could shadow a library."""
    folders = [Path(entry).resolve() for entry in sys.path]
    kept = [folder for folder in folders if folder != Path.cwd()]
    return os.pathsep.join(map(str, [*kept, Path(__file__).parents[1]]))


def _send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _listen(pipe: IO[bytes], at_end: Callable[[], object]) -> SimpleQueue[bytes | None]:
    """A queue of the messages from a pipe, and then ``None``. Windows cannot poll a pipe."""
    messages: SimpleQueue[bytes | None] = SimpleQueue()

    def read() -> None:
        with pipe, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                messages.put(pickle.load(pipe))
        at_end()
        messages.put(None)

    threading.Thread(target=read, daemon=True).start()
    return messages


def serve() -> None:
    """The life of a worker: answer requests until the parent closes the pipe or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # so that nothing which the work prints can garble a reply
        os.dup2(nowhere, stream)
    messages = _listen(requests, at_end=lambda: os._exit(0))
    _load_prover()
    with contextlib.suppress(BrokenPipeError):
        _send(replies, b"ready")
        while message := messages.get():
            seconds, request = pickle.loads(message)
            # This timer needs no interpreter lock, so it ends even an orphan stuck in C code.
            faulthandler.dump_traceback_later(max(seconds, 0) + _GRACE, file=nowhere, exit=True)
            reply = _answer(request)
            faulthandler.cancel_dump_traceback_later()
            _send(replies, reply)
    os._exit(0)


def _load_prover() -> None:
    gc.disable()  # imports make many objects and no garbage
    from boundlab.prover import decide  # noqa: F401

    gc.freeze()
    gc.enable()


def _answer(request: bytes) -> bytes:
    try:
        function, args = pickle.loads(request)
        return pickle.dumps((function(*args), None))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
