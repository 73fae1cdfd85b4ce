"""An exact solver for Yahtzee and its family, with Gymnasium environments.

A `Solver` answers questions about one position or about arrays of them, marks a policy, and samples labelled positions.
Importing this package registers the environment `Yahtzee-v0`.
"""

import gymnasium

from _yahtzee_solver.native import VERSION

from ._env import YahtzeeEnv, YahtzeeVectorEnv
from ._error import SolverError
from ._results import Mistake, Option, Report
from ._solver import Policy, Solver

__all__ = ["Mistake", "Option", "Policy", "Report", "Solver", "SolverError", "YahtzeeEnv", "YahtzeeVectorEnv"]
__version__ = VERSION

gymnasium.register(
    "Yahtzee-v0", entry_point="yahtzee_solver:YahtzeeEnv", vector_entry_point="yahtzee_solver:YahtzeeVectorEnv"
)
