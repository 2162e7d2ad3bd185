"""The process that runs the command line."""

import gc
import importlib.util
import io
import os
import sys

# SciPy touches every attribute of numpy, which would import its build and test tools too. And
# many runs need no distribution function.
DEFERRED = ("numpy.f2py", "numpy.testing", "scipy.special")


def run() -> None:
    """Run the command and exit with its status."""
    # Most of a run is imports, which make many objects and no garbage.
    gc.set_threshold(500_000)
    # Idle BLAS threads spin during those imports, and only the Bayesian draws gain from them.
    if "bayes" not in sys.argv[1:2]:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        for name in DEFERRED:
            _import_on_first_use(name)
        from imbstats.cli.main import main

        status = main(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    gc.freeze()  # Spares the collection of every imported object at exit.
    sys.exit(status)


def _import_on_first_use(name: str) -> None:
    spec = importlib.util.find_spec(name)
    if spec and spec.loader and name not in sys.modules:
        spec.loader = importlib.util.LazyLoader(spec.loader)
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        package, _, attribute = name.rpartition(".")
        setattr(sys.modules[package], attribute, module)


if __name__ == "__main__":
    run()
