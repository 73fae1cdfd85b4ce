"""`Solver`, through which every question is asked."""

import json
import math
import os
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _yahtzee_solver import native

from ._arrays import Batch, action_array, integers, whole_number
from ._error import SolverError
from ._results import Mistake, Option, Report

Policy = Callable[[NDArray[np.int16], NDArray[np.int8]], ArrayLike]
"""Takes n observations and their n action masks, and returns n legal actions."""

# `sample` plays so many games at a time, at most.
SAMPLED_GAMES = 1 << 13


def _plain(value: object) -> object:
    """What a request's JSON has in place of an array, a numpy number or a path."""
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a request cannot hold a value of type {type(value).__name__}")


_encode = json.JSONEncoder(default=_plain, allow_nan=False, ensure_ascii=False).encode


class Solver:
    """Exact answers under one rule set. Threads may share one, and it can be pickled.

    `rules` is anything that `yahtzee --rules` takes: a preset or a rule file, and then any changes. `rules_toml` is
    the text of a rule file, in its place. The game is solved when it is first needed. Unless `cache` is false, what is
    solved goes in the cache of the `yahtzee` command. Work that needs more than `max_memory` is refused.
    """

    name: str
    """The name of the rules."""
    dice_count: int
    boxes: list[str]
    """The ids of the boxes, in card order."""
    action_names: list[str]
    """The name of each action, by its number."""
    observation_names: list[str]
    """The name of each number in an observation."""

    def __init__(
        self,
        rules: str | os.PathLike[str] | None = None,
        *,
        rules_toml: str | None = None,
        max_memory: int | str = "2GiB",
        cache: bool = True,
    ) -> None:
        if rules is not None and rules_toml is not None:
            raise SolverError("rules and rules_toml both state the rules; give one", key="rules_toml")
        text = rules_toml if rules_toml is not None else "official" if rules is None else os.fspath(rules)
        self._native = native.Solver(text, rules_toml is not None, str(max_memory), bool(cache))
        self._settings: dict[str, Any] = {"max_memory": max_memory, "cache": cache}
        self.name = self._native.name()
        self.dice_count = self._native.dice_count()
        self.boxes = self._native.box_ids()
        self.action_names = self._native.action_names()
        self.observation_names = [name for name, _ in self._native.observation_columns()]

    def __repr__(self) -> str:
        return f"Solver({self.name!r})"

    def __reduce__(self) -> tuple[Callable[[], "Solver"], tuple[()]]:
        # The copy carries the whole rule set, since a rule file may have moved or changed by then.
        rules_toml = self.ask({"ask": "rules", "toml": True})["toml"]
        return partial(Solver, rules_toml=rules_toml, **self._settings), ()

    def ask(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """Answer any request of the engine. A refusal raises `SolverError`."""
        return self._ask(request, needs_only_table=False)

    def expect(self, card: str = "") -> float:
        """The expected final score of a card, between turns."""
        final: float | None = self._ask({"ask": "expect", "card": card}, needs_only_table=True)["expected_final"]
        if final is None:
            raise SolverError("a final score needs the card's total; add total=N to the card", "card", "card")
        return final

    def advise(
        self,
        dice: str | ArrayLike | None = None,
        roll: SupportsIndex | None = None,
        card: str | None = None,
        **keys: Any,
    ) -> list[Option]:
        """Every legal move, best first. By default it is the first roll of a new game.

        `keys` are any other keys of the engine's `advise`, such as `target=300` or `spin="wild"`.
        """
        request = {"ask": "advise", "dice": dice, "roll": roll, "card": card, **keys}
        return [
            Option(
                option["action"],
                option["expected_final"],
                option["expected_remaining"],
                option["loss"],
                option.get("chance"),
            )
            for option in self._ask(request, needs_only_table=not keys)["options"]
        ]

    def state_values(
        self,
        filled: ArrayLike,
        upper: ArrayLike,
        yahtzee_scored: ArrayLike,
        *,
        spare_rolls: ArrayLike | None = None,
    ) -> NDArray[np.float64]:
        """The expected points still to come from each of n states between turns, with the shape (n,)."""
        batch = Batch(
            self.dice_count, filled=filled, upper=upper, yahtzee_scored=yahtzee_scored, spare_rolls=spare_rolls
        )
        values = np.empty(batch.rows)
        for rows, slab in batch.slabs():
            self._native.state_values(rows.start, slab, values[rows])
        return values.reshape(batch.shape)

    def action_values(
        self,
        filled: ArrayLike,
        upper: ArrayLike,
        yahtzee_scored: ArrayLike,
        dice: ArrayLike,
        roll: ArrayLike,
        *,
        spare_rolls: ArrayLike | None = None,
        extra_spin: ArrayLike = 0,
        spin: ArrayLike = 0,
    ) -> NDArray[np.float64]:
        """The expected points still to come if each action is taken in n positions, with the shape (n, actions).

        The value of a box includes its own points. An illegal action has NaN.
        """
        batch = Batch(
            self.dice_count,
            filled=filled,
            upper=upper,
            yahtzee_scored=yahtzee_scored,
            dice=dice,
            roll=roll,
            spare_rolls=spare_rolls,
            extra_spin=extra_spin,
            spin=spin,
        )
        values = np.empty((batch.rows, len(self.action_names)))
        for rows, slab in batch.slabs():
            self._native.action_values(rows.start, slab, values[rows])
        return values if batch.shape else values.reshape(-1)

    def unpack(self, observations: ArrayLike) -> dict[str, NDArray[Any]]:
        """The arguments of `action_values`, from one observation or from n of them."""
        array = integers("observations", observations)
        width = len(self.observation_names)
        if array.ndim > 2 or array.shape[-1:] != (width,):
            raise SolverError(f"the shape of observations is {array.shape}, and has to be (n, {width})")
        boxes = slice(self.dice_count, self.dice_count + len(self.boxes))
        flags = array[..., boxes]
        if np.bitwise_or.reduce(flags, axis=None) not in (0, 1):
            row = np.argmax(((flags < 0) | (flags > 1)).any(axis=-1))
            raise SolverError(f"row {row}: an observation has 0 or 1 for each box", key="observations")
        bits = 1 << np.arange(len(self.boxes), dtype=np.int32)
        columns = {"filled": np.einsum("...b,b", flags, bits, dtype=np.int32, casting="unsafe")}
        columns |= {name: array[..., place] for place, name in enumerate(self.observation_names) if place >= boxes.stop}
        return columns | {"dice": array[..., : self.dice_count]}

    def best_actions(self, observations: ArrayLike, masks: object = None) -> NDArray[np.int64]:
        """The best action for one observation, or for each of n. It is a policy, though it needs no masks."""
        batch = Batch(self.dice_count, **self.unpack(observations))
        actions = np.empty(batch.rows, np.int64)
        for rows, slab in batch.slabs():
            actions[rows] = self._native.best_actions(rows.start, slab)
        return actions.reshape(batch.shape)

    def mark(self, policy: Policy, games: SupportsIndex = 10_000, *, seed: SupportsIndex = 0, card: str = "") -> Report:
        """Have a policy play seeded games from a card, and compare each of its moves with the best."""
        games = whole_number("games", games, least=1)
        rollout = native.Rollout(self._native, card, whole_number("seed", seed), 0, games)
        for _ in _steps(rollout, policy, marks=True):
            pass
        reply, text = rollout.report()
        (figures,) = json.loads(reply)["players"]
        del figures["name"]
        figures["mistakes"] = [Mistake(**mistake) for mistake in figures["mistakes"]]
        return Report(games=games, text=text.rstrip(), **figures)

    def sample(
        self, rows: SupportsIndex, policy: Policy | None = None, *, seed: SupportsIndex = 0, card: str = ""
    ) -> dict[str, NDArray[Any]]:
        """Play seeded games until they have had `rows` decisions, and label each. By default, best play makes them.

        The arrays are `game`, `observation`, `action_mask`, the `action` taken, the `best` action, the `values` of all
        actions, and the arguments of `action_values`.
        """
        rows = whole_number("rows", rows)
        sample: dict[str, NDArray[Any]] = {
            "game": np.empty(rows, np.int64),
            "observation": np.empty((rows, len(self.observation_names)), np.int16),
            "action_mask": np.empty((rows, len(self.action_names)), np.int8),
            "action": np.empty(rows, np.int64),
        }
        found = 0
        played = 0
        while found < rows:
            # A box takes up to three decisions. Allowing two means that one round is usually enough.
            games = min(SAMPLED_GAMES, (rows - found) // (2 * len(self.boxes)) + 16)
            rollout = native.Rollout(self._native, card, whole_number("seed", seed), played, played + games)
            steps = _steps(rollout, self.best_actions if policy is None else policy, marks=False)
            columns = [np.concatenate(column) for column in zip(*steps, strict=True)]
            if not columns:
                raise SolverError(f"{games} games had no decision to sample")
            order = np.argsort(columns[0], kind="stable")[: rows - found]
            for array, column in zip(sample.values(), columns, strict=True):
                array[found : found + len(order)] = column.take(order, axis=0)
            found += len(order)
            played += games

        position = self.unpack(sample["observation"])
        best = sample["action"].copy() if policy is None else self.best_actions(sample["observation"])
        return sample | {"best": best, "values": self.action_values(**position)} | position

    def _ask(self, request: Mapping[str, Any], needs_only_table: bool) -> dict[str, Any]:
        if not isinstance(request, Mapping):
            raise TypeError(f"a request is a dict, such as {{'ask': 'stats'}}, and not {type(request).__name__}")
        for key, value in request.items():
            if isinstance(value, float) and not math.isfinite(value):
                raise SolverError(f"'{key}' cannot be {value}; for a missing value, give None", key=key)
        reply: dict[str, Any] = json.loads(self._native.ask(_encode(dict(request)), needs_only_table))
        if "error" in reply:
            raise SolverError(reply["error"], reply["kind"], reply["key"])
        return reply


def _steps(rollout: native.Rollout, policy: Policy, marks: bool) -> Iterator[tuple[NDArray[Any], ...]]:
    """Play a rollout to its end. Each step gives the games' numbers, observations, masks and actions."""
    while not rollout.is_over():
        games = rollout.numbers()
        observations, masks = rollout.observe()
        # The policy may change the arrays that it is given, or reuse the one that it returns.
        chosen = policy(observations.copy(), masks.copy())
        actions = action_array("the policy's result", chosen, games.shape).copy()
        rollout.play(actions, marks)
        yield games, observations, masks, actions
