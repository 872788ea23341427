"""The `antenna` command of a wheel, whose program lies in the package with its libraries."""

import os
import signal
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "bin", "antenna")
    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, ["antenna", *sys.argv[1:]])
