"""The Gymnasium environments."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from numpy.testing import assert_allclose, assert_array_equal

import yahtzee_solver as ys

NAME = "yahtzee_solver:Yahtzee-v0"
PRESETS = [preset["rules"] for preset in ys.Solver(cache=False).ask({"ask": "rules"})["presets"]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [*PRESETS, "yacht,rolls=1", "official,upper_bonus.threshold=0"])
def test_it_passes_check_env_and_its_rewards_add_up_to_the_score(rules, random_policy):
    env = gymnasium.make(NAME, rules=rules, render_mode="ansi")
    check_env(env.unwrapped)
    for seed in range(20):
        observation, info = env.reset(seed=seed)
        total = 35 * rules.endswith("threshold=0")
        terminated = False
        while not terminated:
            assert_array_equal(env.unwrapped.action_masks(), info["action_mask"])
            observation, reward, terminated, truncated, info = env.step(random_policy(None, info["action_mask"]))
            total += reward
            assert observation in env.observation_space
            assert (total, truncated, info["illegal"]) == (info["score"], False, False)
        assert not info["action_mask"].any()
        assert f"total {info['score']}" in env.render()


def test_every_preset_is_checked():
    assert {"official", "slots", "maxi-yatzy"} <= set(PRESETS)


def test_an_illegal_action_changes_nothing(solver):
    env = gymnasium.make(NAME, rules=solver, loss=True)
    before, start = env.reset(seed=1)
    after, reward, terminated, _, info = env.step(31)
    assert data_equivalence((after, info["action_mask"]), (before, start["action_mask"]))
    assert (reward, terminated, info["illegal"], info["loss"]) == (0, False, True, 0)
    for wrong in (45, -1, 2**40, 1.5, [1, 2]):
        with pytest.raises(ValueError, match="action"):
            env.step(wrong)
    following = env.step(0)[0]
    env.reset(seed=1)
    assert_array_equal(env.step(0)[0], following)


def test_a_keep_holds_the_dice_of_its_bits():
    env = gymnasium.make(NAME)
    for bits in range(31):
        observation, _ = env.reset(seed=bits)
        following = list(env.step(bits)[0][:5])
        kept = [face for die, face in enumerate(observation[:5]) if bits >> die & 1]
        assert all(following.count(face) >= kept.count(face) for face in kept)


@pytest.mark.parametrize("count", [7, 700])
@pytest.mark.parametrize("rules", ["official", "slots", "bonus-roll"])
def test_the_loss_is_the_gap_to_the_best_action_value(rules, count, random_policy):
    envs = gymnasium.make_vec(NAME, count, rules=rules, loss=True)
    assert isinstance(envs, ys.YahtzeeVectorEnv)
    observations, info = envs.reset(seed=2)
    for _ in range(100):
        values = np.nan_to_num(envs.solver.action_values(**envs.solver.unpack(observations)))
        actions = random_policy(observations, info["action_mask"])
        observations, _, _, _, info = envs.step(actions)
        assert observations in envs.observation_space
        assert_allclose(info["loss"], values.max(axis=1) - values[np.arange(count), actions], atol=1e-9)


def test_the_rows_play_the_games_of_a_single_environment_in_turn(solver):
    env = gymnasium.make(NAME)
    scores = []
    for game in range(12):
        observation, _ = env.reset(seed=None if game else 3)
        terminated = False
        while not terminated:
            observation, _, terminated, _, info = env.step(solver.best_actions(observation))
        scores.append(info["score"])
    assert np.mean(scores) == pytest.approx(solver.mark(solver.best_actions, 12, seed=3).mean)

    envs = DictInfoToList(RecordEpisodeStatistics(gymnasium.make_vec(NAME, 4)))
    observations, _ = envs.reset(seed=3)
    returns = [[], [], [], []]
    for _ in range(3 * 40):
        observations, _, terminated, _, infos = envs.step(solver.best_actions(observations))
        for row in np.flatnonzero(terminated):
            returns[row].append(infos[row]["episode"]["r"])
    assert [row[:3] for row in returns] == [scores[row::4] for row in range(4)]


def test_a_game_that_the_reels_finish_has_an_action_that_collects_its_points():
    envs = gymnasium.make_vec(NAME, 200, rules="slots,card=[yahtzee],upper_bonus.points=0")
    _, start = envs.reset(seed=0)
    assert start["action_mask"].any(axis=1).all()
    _, rewards, terminated, _, _ = envs.step(start["action_mask"].argmax(axis=1))
    assert set(zip(rewards[start["score"] > 0], terminated[start["score"] > 0], strict=True)) == {(50, True)}


def test_unseeded_environments_differ():
    first, second = (gymnasium.make_vec(NAME, 20).reset()[0] for _ in range(2))
    assert (first != second).any()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [gymnasium.make, lambda name, **keys: gymnasium.make_vec(name, 50, **keys)])
def test_a_copy_goes_on_with_the_same_games(make, duplicate, random_policy):
    env = duplicate(make(NAME, rules="slots", card="ones=3 y=50", loss=True))
    _, info = env.reset()
    for _ in range(60):
        other = duplicate(env)
        action = random_policy(None, info["action_mask"])
        step = env.step(action)
        assert data_equivalence(other.step(action), step, exact=True)
        info = step[-1]
    assert data_equivalence(other.reset(), env.reset(), exact=True)


def test_bad_settings_are_refused():
    with pytest.raises(ValueError, match="side by side"):
        gymnasium.make_vec(NAME, 10**12)
    with pytest.raises(ValueError, match="finished"):
        gymnasium.make(NAME, rules="plain,card=[chance]", card="chance=20")
    with pytest.raises(ValueError, match=r"5.3GiB, which is set by Solver\(max_memory="):
        gymnasium.make(NAME, rules="maxi-yatzy", loss=True)
    with pytest.raises(ValueError, match="no options"):
        gymnasium.make(NAME).reset(options={"card": "ones=3"})
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make_vec(NAME, 2).step([0, 0])
