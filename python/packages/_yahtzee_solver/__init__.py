"""The native module, and the `yahtzee` command.

They are apart from `yahtzee_solver`, so that the command starts without importing numpy and Gymnasium.
"""

import signal
import sys

from .native import run_program


def main() -> int:
    """Run the `yahtzee` program on this process's arguments, and return its exit status."""
    # Python's handler only sets a flag, which the program would never look at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_program(sys.argv)
