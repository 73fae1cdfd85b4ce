#!/usr/bin/env python3
"""Times the installed package beside `yatzy-solver` 1.0.0, and prints the table of docs/performance.md.

Install the peer first, with `pip install yatzy-solver==1.0.0`. Jobs that are compared run in turns. The status is 1 if
the two packages disagree on a value.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import numpy as np
import yatzy_solver  # type: ignore[import-not-found, import-untyped, unused-ignore]
from numpy.typing import NDArray

import yahtzee_solver as ys

Columns = dict[str, NDArray[Any]]
RANDOM = np.random.default_rng(1)


def medians(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    """The median seconds of each job."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, seconds in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            seconds.append(time.perf_counter() - start)
    return [statistics.median(seconds) for seconds in times]


def report(job: str, seconds: float, result: str = "") -> None:
    shown = f"{seconds * 1e3:.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.1f} µs"
    print(f"| {job} | {shown} | {result} |", flush=True)


def random_policy(observations: NDArray[np.int16], masks: NDArray[np.int8]) -> NDArray[np.int64]:
    actions: NDArray[np.int64] = (masks * (1 + RANDOM.random(masks.shape, np.float32))).argmax(axis=-1)
    return actions


def shuffled(solver: ys.Solver, rows: int, policy: ys.Policy | None = None) -> Columns:
    """Positions from a million decisions, so that few of a small batch share a game."""
    observations = solver.sample(1_000_000, policy)["observation"]
    columns = solver.unpack(RANDOM.permutation(observations)[:rows])
    return {name: np.ascontiguousarray(column) for name, column in columns.items()}


def compare_batches(solver: ys.Solver, peer: Any) -> bool:
    """Returns whether the best value of every position agrees."""
    agrees = True
    batches = [("best play", None, rows) for rows in (1_000_000, 100_000, 10_000, 1000, 100)]
    for play, policy, rows in [*batches, ("random play", random_policy, 100_000)]:
        columns = shuffled(solver, rows, policy)
        own = partial(solver.action_values, **columns)
        theirs = partial(
            peer.option_values_batch,
            columns["filled"].astype(np.uint32),
            columns["upper"].astype(np.uint16),
            columns["yahtzee_scored"].astype(np.bool_),
            columns["dice"].astype(np.uint8),
            (3 - columns["roll"]).astype(np.uint8),
        )
        agrees &= np.allclose(np.nanmax(own(), axis=1), np.nanmax(theirs()[1], axis=1), rtol=1e-6, atol=0)
        seconds, peer_seconds = medians(own, theirs, repeats=9 if rows > 100_000 else 21)
        ratio = f"{peer_seconds / seconds:.1f} times as fast as the peer"
        report(f"`action_values`, {rows:,} positions of {play}", seconds, ratio)
        if rows == 1_000_000:
            # A virtual machine may hand free memory back to its host while the peer runs, and is slow to regain it.
            (seconds,) = medians(own)
            report("the same, in calls that follow each other", seconds, f"{peer_seconds / seconds:.1f} times as fast")
    return agrees


def time_steps(job: str, env: Any, steps: int, games: int) -> None:
    """Times an environment alone, on legal actions that were chosen beforehand."""
    observations, info = env.reset(seed=0)
    actions = []
    for _ in range(steps):
        actions.append(random_policy(observations, info["action_mask"]))
        observations, _, terminated, _, info = env.step(actions[-1])
        if terminated is True:
            observations, info = env.reset()

    def replay() -> None:
        env.reset(seed=0)
        for action in actions:
            if env.step(action)[2] is True:
                env.reset()

    (seconds,) = medians(replay)
    report(job, seconds / steps, f"{steps * games / seconds / 1e6:.2f} million steps a second")


def main() -> int:
    solver = ys.Solver("official")
    peer = yatzy_solver.Solver.build(yatzy_solver.Variant("american+forced-joker"))
    print("| job | time | result |\n| --- | ---: | --- |")
    agrees = compare_batches(solver, peer)
    for rules in ("slots", "bonus-roll", "maxi-yatzy-finnish"):
        other = ys.Solver(rules)
        (seconds,) = medians(partial(other.action_values, **shuffled(other, 100_000)))
        report(f"`action_values`, 100,000 positions of `{rules}`", seconds)

    situation = "dice 1 1 6 6 6 | rolls 2 | upper 0 | filled -"
    seconds, peer_seconds = medians(lambda: solver.advise("11666"), lambda: peer.option_values(situation), repeats=2001)
    report("`advise`", seconds, f"{seconds / peer_seconds:.1f} times as long as the peer's `option_values`")

    name = "yahtzee_solver:Yahtzee-v0"
    time_steps("a step of one environment", gymnasium.make(name), 20_000, 1)
    time_steps("a step of 64", gymnasium.make_vec(name, 64), 5000, 64)
    time_steps("a step of 4,096", gymnasium.make_vec(name, 4096), 500, 4096)
    time_steps("the same with `loss`", gymnasium.make_vec(name, 4096, loss=True), 500, 4096)
    time_steps("the same under `slots`, without `loss`", gymnasium.make_vec(name, 4096, rules="slots"), 500, 4096)
    report("`sample`, a million positions", medians(lambda: solver.sample(1_000_000))[0])
    report("`mark`, 100,000 games of `best_actions`", medians(lambda: solver.mark(solver.best_actions, 100_000))[0])
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main())
