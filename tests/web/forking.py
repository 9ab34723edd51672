"""`sickbay` in a process of its own, forked from one that has done its imports, to save a second a test."""

import multiprocessing
import os
import runpy
import sys
from multiprocessing import forkserver
from unittest.mock import patch


def _run(arguments, environment, out, err):
    os.dup2(out.fileno(), 1)
    os.dup2(err.fileno(), 2)
    sys.stdout, sys.stderr = (os.fdopen(number, "w", buffering=1, closefd=False) for number in (1, 2))
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_module("sickbay", run_name="__main__")


def _read_as_text(pipe):
    with pipe:
        return os.fdopen(os.dup(pipe.fileno()), encoding="utf-8")


class Forked:
    """As much of `subprocess.Popen` as a server needs. It has this process's folder, path and environment."""

    def __init__(self, arguments):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "web.preloaded"])
        with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path)):
            forkserver.ensure_running()
        (out, its_out), (err, its_err) = (context.Pipe(duplex=False) for _ in range(2))
        with its_out, its_err:
            self._process = context.Process(
                target=_run, args=(arguments, dict(os.environ), its_out, its_err), daemon=True
            )
            self._process.start()
        self.pid, self.terminate = self._process.pid, self._process.terminate
        self.stdout, self.stderr = _read_as_text(out), _read_as_text(err)

    def poll(self):
        return self._process.exitcode

    def communicate(self, timeout):
        self._process.join(timeout)
        if self._process.is_alive():
            self._process.kill()
            raise TimeoutError(f"The server did not stop. It said: {self.stderr.read()[-600:]}")
        with self.stdout, self.stderr:
            return self.stdout.read(), self.stderr.read()
