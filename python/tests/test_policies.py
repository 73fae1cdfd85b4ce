"""Marking and sampling."""

import dataclasses
import shlex
import sys

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import yahtzee_solver as ys

LAST_LEGAL_BOT = """
import json, sys
for line in sys.stdin:
    legal = json.loads(line)["legal"]
    print(legal[-1] if "keep none" not in legal else "keep none", flush=True)
"""


def last_legal(observations, masks):
    """Rolls everything again, and then takes the last box or icon."""
    return np.where(masks[:, 0], 0, masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1))


@pytest.mark.parametrize(("rules", "card"), [("official", ""), ("slots", ""), ("bonus-roll", "y=50 spare-rolls=1")])
def test_a_policy_is_marked_as_simulate_marks_the_same_bot(rules, card, json_lines, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(LAST_LEGAL_BOT)
    bot = "exec:" + shlex.join([sys.executable, "bot.py"])
    words = ["--rules", rules, "--card", card, "--games", "100", "--seed", "9", "--player", bot, "--format", "json"]
    (wanted,) = json_lines("simulate", *words)["players"]
    report = ys.Solver(rules).mark(last_legal, 100, seed=9, card=card)

    assert all(getattr(report, key) == wanted[key] for key in wanted.keys() - {"name", "mistakes"})
    found = [dataclasses.asdict(mistake) for mistake in report.mistakes]
    assert [(it["text"], it["times"]) for it in found] == [(it["text"], it["times"]) for it in wanted["mistakes"]]
    assert [it["cost"] for it in found] == pytest.approx([it["cost"] for it in wanted["mistakes"]])
    assert [it["example"]["loss"] for it in found] == [it["example"]["loss"] for it in wanted["mistakes"]]
    assert report.mistakes[0].text in " ".join(str(report).split())


def test_best_play_loses_nothing_in_more_games_than_one_batch(solver, json_lines):
    report = solver.mark(solver.best_actions, 20_000, seed=4)
    (wanted,) = json_lines("simulate", "--games", "20000", "--seed", "4", "--format", "json")["players"]
    assert (report.games, report.mean, report.loss, report.mistakes) == (20_000, wanted["mean"], 0, [])


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda observations, masks: np.where(np.arange(len(masks)) == 3, 31, 0), "row 3: action 31, .* is illegal"),
        (lambda observations, masks: np.full(len(masks), 45), "row 0: there is no action 45"),
        (lambda observations, masks: masks, r"policy's result is \(\d+, 45\)"),
        (lambda observations, masks: None, "policy's result has the type object"),
    ],
)
def test_a_policy_that_breaks_the_rules_is_stopped(solver, policy, message):
    with pytest.raises(ValueError, match=message):
        solver.mark(policy, 10)
    with pytest.raises(ValueError, match=message):
        solver.sample(10, policy)


@pytest.mark.parametrize("rules", ["official", "slots"])
def test_a_sample_of_best_play_has_the_exported_positions(rules, json_lines):
    solver = ys.Solver(rules)
    rows = json_lines("export", "positions", "--rules", rules, "--rows", "2000", "--seed", "6", "--format", "jsonl")
    sample = solver.sample(2000, seed=6)
    for key in ["filled", "upper", "yahtzee_scored", "roll"]:
        assert_array_equal(sample[key], [row[key] for row in rows])
    assert_array_equal(sample["game"] + 1, [row["game"] for row in rows])
    best_values = np.take_along_axis(sample["values"], sample["best"][:, None], axis=1)
    assert_array_equal(best_values[:, 0], [row["values"][row["best_index"]] for row in rows])
    assert_array_equal(sample["action_mask"], ~np.isnan(sample["values"]))


def test_a_long_sample_begins_with_a_short_one(solver):
    long = solver.sample(400_000, last_legal)
    for name, column in solver.sample(1000, last_legal).items():
        assert_array_equal(long[name][:1000], column)
    assert_array_equal(long["game"], np.arange(400_000) // 39)
    assert_array_equal(long["action"], last_legal(None, long["action_mask"]))
    assert (long["action"] != long["best"]).any()


def test_a_policy_may_change_its_arguments_and_reuse_its_result(solver):
    buffer = np.zeros(1000, np.int64)

    def untidy(observations, masks):
        buffer[: len(masks)] = last_legal(observations, masks)
        observations[:] = masks[:] = 0
        return buffer[: len(masks)]

    for name, column in solver.sample(500, untidy).items():
        assert_array_equal(column, solver.sample(500, last_legal)[name])
