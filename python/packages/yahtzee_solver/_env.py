"""The Gymnasium environments. Both step native games, and differ in the shapes that they give to the results."""

import os
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from _yahtzee_solver import native

from ._arrays import action_array, whole_number
from ._error import SolverError
from ._solver import Solver

Observation = NDArray[np.int16]
RENDER_MODES = ["ansi"]


def _checked(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        raise SolverError(f"render_mode is {render_mode!r}; use 'ansi' or None", key="render_mode")
    return render_mode


class _Games:
    """Native games that can be pickled, and that are dealt by their first reset."""

    def __init__(self, rules: str | os.PathLike[str] | Solver, card: str, count: int, loss: bool) -> None:
        self.solver = rules if isinstance(rules, Solver) else Solver(rules)
        self._card = card
        self._count = count
        self._is_dealt = False
        self._with_loss = bool(loss)
        self._native = native.Games(self.solver._native, card, count, None)
        if loss:
            self.solver._native.solve_from(card)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_native": self._native.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._native = native.Games(self.solver._native, self._card, self._count, state["_native"])

    def observation_space(self) -> spaces.Space[Any]:
        bounds = [bound for _, bound in self.solver._native.observation_columns()]
        return spaces.Box(0, np.array(bounds, np.int16), dtype=np.int16)

    def reset(self, seed: int | None, options: dict[str, Any] | None, random: np.random.Generator) -> native.Games:
        if options:
            raise SolverError(f"reset takes no options, and was given {list(options)}", key="options")
        if seed is not None:
            seed = whole_number("seed", seed)
        elif not self._is_dealt:
            seed = int(random.integers(1 << 63))
        self._native.reset(seed)
        self._is_dealt = True
        return self._native

    def step(self, actions: NDArray[np.int64], restarts: bool) -> "native.Step":
        return self.dealt().step(actions, restarts, self._with_loss)

    def dealt(self) -> native.Games:
        if not self._is_dealt:
            raise ResetNeeded("call reset() first")
        return self._native


class YahtzeeEnv(gymnasium.Env[Observation, int | np.integer[Any]]):
    """A solitaire game, in which the reward is the points gained.

    `rules` is anything that `Solver` takes, or a `Solver`. Each game starts from `card`. `info` has the `action_mask`,
    the `score` so far, and whether the action was `illegal`. With `loss`, it also has the expected points that the
    action lost against the best one.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        rules: str | os.PathLike[str] | Solver = "official",
        *,
        card: str = "",
        loss: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._games = _Games(rules, card, 1, loss)
        self.solver = self._games.solver
        self.render_mode = _checked(render_mode)
        self.observation_space = self._games.observation_space()
        self.action_space = spaces.Discrete(len(self.solver.action_names))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start the first game of a seed or, without one, the next game."""
        super().reset(seed=seed)
        games = self._games.reset(seed, options, self.np_random)
        observations, masks = games.observe()
        return observations[0], {"action_mask": masks[0], "score": games.scores().item()}

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action. An illegal one changes nothing."""
        step = self._games.step(action_array("action", action, ()), restarts=False)
        info = {"action_mask": step["action_mask"][0], "score": step["score"].item(), "illegal": step["illegal"].item()}
        if step["loss"] is not None:
            info["loss"] = step["loss"].item()
        return step["observation"][0], step["reward"].item(), step["terminated"].item(), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's `MaskablePPO` looks for."""
        _, masks = self._games.dealt().observe()
        return masks.reshape(-1).astype(np.bool_)

    def render(self) -> Any:
        """The dice and the card as text, if `render_mode` is `ansi`."""
        return self._games.dealt().texts()[0] if self.render_mode else None


class YahtzeeVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """`num_envs` games of `YahtzeeEnv`, which one native call steps together.

    The step after a game's end ignores its action and starts a new game, as Gymnasium's vector environments do.
    """

    metadata = {**YahtzeeEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        rules: str | os.PathLike[str] | Solver = "official",
        *,
        card: str = "",
        loss: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, least=1)
        self._games = _Games(rules, card, self.num_envs, loss)
        self.solver = self._games.solver
        self.render_mode = _checked(render_mode)
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = spaces.Discrete(len(self.solver.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start the first `num_envs` games of a seed or, without one, the next game in each row."""
        super().reset(seed=seed)
        games = self._games.reset(seed, options, self.np_random)
        observations, masks = games.observe()
        return observations, self._info(action_mask=masks, score=games.scores())

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Take an action in each game."""
        step = self._games.step(action_array("actions", actions, (self.num_envs,)), restarts=True)
        info = self._info(
            action_mask=step["action_mask"], score=step["score"], illegal=step["illegal"], loss=step["loss"]
        )
        return step["observation"], step["reward"], step["terminated"], np.zeros(self.num_envs, np.bool_), info

    def render(self) -> tuple[Any, ...] | None:
        """The text of each game, if `render_mode` is `ansi`."""
        return tuple(self._games.dealt().texts()) if self.render_mode else None

    def _info(self, **arrays: NDArray[Any] | None) -> dict[str, Any]:
        info: dict[str, Any] = {}
        for name, array in arrays.items():
            if array is not None:
                # Gymnasium's wrappers read from the second key which games have the first.
                info |= {name: array, f"_{name}": np.ones(self.num_envs, np.bool_)}
        return info
