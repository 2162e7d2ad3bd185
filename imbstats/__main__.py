"""The process that runs the command line."""

import gc
import io
import os
import sys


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
        from imbstats.cli.main import main

        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    gc.freeze()  # Spares the collection of every imported object at exit.
    sys.exit(status)


if __name__ == "__main__":
    run()
