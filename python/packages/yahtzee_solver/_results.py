"""The answers that are objects. Their fields are those of the engine's JSON."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Option(NamedTuple):
    """A legal move, as `Solver.advise` lists it."""

    action: str
    """Such as `keep 666`, `keep none`, `score full-house` or `pick bonus`."""
    expected_final: float | None
    """The expected final score after this move. It is None if the card does not give its total."""
    expected_remaining: float
    """The expected points still to come, with those of this move."""
    loss: float
    """How much worse it is than the best move: in points or, for a goal, in chance."""
    chance: float | None
    """The chance of the goal, if there is one."""


@dataclass(frozen=True)
class Mistake:
    """A kind of mistake that a policy makes."""

    text: str
    times: int
    cost: float
    """In points a game."""
    example: dict[str, Any]
    """The worst one: its `dice`, `roll` and `card`, the moves `played` and `best`, and the `loss`."""


@dataclass(frozen=True)
class Report:
    """How well a policy plays. It prints as the answer of `yahtzee simulate`."""

    games: int
    mean: float
    """The mean final score."""
    standard_error: float
    sd: float
    median: int
    upper_bonus_rate: float
    yahtzee_rate: float
    loss: float
    """The expected points that the policy's moves lose in a game, against best play. It does not count luck."""
    loss_standard_error: float
    mistakes: list[Mistake] = field(repr=False)
    """The costliest first."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text
