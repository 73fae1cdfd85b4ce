"""Single questions, and values on arrays."""

import pickle
import tracemalloc
from itertools import combinations_with_replacement

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import yahtzee_solver as ys
from yahtzee_solver._arrays import SLAB

SMALL_MAXI = "maxi-yatzy,card=[fives,sixes,three-pairs,full-straight,tower,chance],upper_bonus.threshold=30"
DICE = [1, 2, 3, 4, 5]


def test_single_questions_are_the_commands_answers(solver, json_lines):
    card = "ones=3 fh=25"
    assert solver.expect() == pytest.approx(254.5877287345, abs=1e-10)
    assert solver.expect(card) == json_lines("expect", "--card", card, "--format", "json")["expected_final"]
    wanted = json_lines("advise", "23446", "--roll", "2", "--card", card, "--format", "json")["options"]
    for dice in ("23446", [4, 2, 3, 4, 6], np.array([2, 3, 4, 4, 6], np.uint8)):
        options = solver.advise(dice, np.int64(2), card)
        assert [option[:4] for option in options] == [tuple(it[key] for key in ys.Option._fields[:4]) for it in wanted]
    assert solver.ask({"ask": "stats", "id": 3}) == {"id": 3} | json_lines("stats", "--format", "json")
    assert solver.advise("33356", open="ls,y,ch", total=180, target=230)[0].chance > 0


def test_a_refusal_has_its_kind_and_key_and_survives_pickling(solver):
    with pytest.raises(ValueError, match="no roll 4") as raised:
        solver.advise("11666", roll=4)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy), copy.kind, copy.key) == (ys.SolverError, str(raised.value), "position", "roll")
    with pytest.raises(ys.SolverError, match="total=N"):
        solver.expect("_2__5_TF__LYC;15-")
    with pytest.raises(ys.SolverError, match="did you mean 'official'"):
        ys.Solver("oficial")
    with pytest.raises(ys.SolverError, match=r"set by Solver\(max_memory="):
        ys.Solver("yatzy", max_memory=1000, cache=False).expect()


@pytest.mark.parametrize(
    ("call", "key"),
    [
        (lambda solver: ys.Solver(max_memory="lots"), "max_memory"),
        (lambda solver: solver.advise("11666", card=float("nan")), "card"),
        (lambda solver: solver.mark(solver.best_actions, 1e3), "games"),
        (lambda solver: solver.sample(10, seed=-1), "seed"),
        (lambda solver: solver.sample(10, seed=2**64), "seed"),
        (lambda solver: solver.best_actions([1, 1, 6, 6, 6, 2] + [0] * 14 + [1]), "observations"),
        (lambda solver: solver.best_actions([1, 1, 6, 6, 6, -1] + [0] * 14 + [1]), "observations"),
    ],
)
def test_a_bad_argument_is_named(solver, call, key):
    with pytest.raises(ys.SolverError) as raised:
        call(solver)
    assert raised.value.key == key


def test_a_pickled_solver_needs_no_rule_file(tmp_path):
    path = tmp_path / "house rules.toml"
    path.write_text('extends = "yacht"\nrolls = 4\n')
    solver = ys.Solver(path)
    pickled = pickle.dumps(solver)
    assert ys.Solver(rules_toml=path.read_text()).expect() == solver.expect() > ys.Solver("yacht").expect()
    path.unlink()
    assert (pickle.loads(pickled).name, pickle.loads(pickled).expect()) == (solver.name, solver.expect())


def test_the_cache_is_the_commands_unless_it_is_turned_off(tmp_path, monkeypatch):
    monkeypatch.setenv("YAHTZEE_CACHE_DIR", str(tmp_path))
    ys.Solver("yacht", cache=False).expect()
    assert not list(tmp_path.iterdir())
    ys.Solver("yacht").expect()
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("rules", ["yacht", "generala", "yatzy-forced", SMALL_MAXI, "slots,card=[ones,sixes,yahtzee]"])
def test_state_values_are_those_of_the_exported_table(rules, json_lines):
    rows = json_lines("export", "table", "--rules", rules, "--format", "jsonl")
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    wanted = columns.pop("expected_remaining")
    assert_array_equal(ys.Solver(rules).state_values(**columns), wanted)


@pytest.mark.parametrize("rules", ["official", "kniffel", "generala", "bonus-roll", "slots", SMALL_MAXI])
def test_action_values_are_those_of_the_exported_positions(rules, json_lines):
    solver = ys.Solver(rules)
    count = solver.dice_count
    random = np.random.default_rng(0)
    rows = json_lines("export", "positions", "--rules", rules, "--rows", "1500", "--format", "jsonl")
    names = export_names(count, solver.boxes)
    dice = [
        [int(face) for face in (row["dice"] or row["held"] or "").removeprefix("none").ljust(count, "0")]
        for row in rows
    ]
    dice = random.permuted(dice, axis=1)
    keys = {"filled", "upper", "yahtzee_scored", "roll", "spare_rolls", "extra_spin"} & set(rows[0])
    spin = [[None, "wild", "lose-turn"].index(row["spin"]) for row in rows]
    values = solver.action_values(dice=dice, spin=spin, **{key: [row[key] for row in rows] for key in keys})

    assert values.shape == (1500, 2**count + len(solver.boxes) + 4 * (rules == "slots"))
    for row, faces, found in zip(rows, dice, values, strict=True):
        kept = (sorted(face for die, face in enumerate(faces) if bits >> die & 1) for bits in range(2**count))
        actions = ["keep " + ("".join(map(str, faces)) or "none") for faces in kept] + solver.action_names[2**count :]
        exported = dict(zip(names, row["values"], strict=True))
        assert_array_equal(found, np.array([exported.get(action) for action in actions], float))


def export_names(count, boxes):
    """The actions of an export, in its order."""
    keeps = ["".join(faces) for size in range(count + 1) for faces in combinations_with_replacement("123456", size)]
    icons = ["yahtzee", "bonus", "lose-turn", "extra-spin"]
    return [f"keep {it or 'none'}" for it in keeps] + [f"pick {it}" for it in icons] + [f"score {it}" for it in boxes]


def unaligned(array):
    return np.frombuffer(b"\0" + array.astype(np.int64).tobytes(), np.int64, offset=1).reshape(array.shape)


@pytest.mark.parametrize(
    "convert",
    [
        *(lambda array, dtype=dtype: array.astype(dtype) for dtype in ["i2", "u2", "i4", "u4", "i8", "u8", ">i8"]),
        np.asfortranarray,
        np.ndarray.tolist,
        unaligned,
        lambda array: array.astype(np.int64).repeat(3, axis=0)[::3],
        lambda array: array[::-1].astype(np.int64)[::-1],
        lambda array: array.astype(np.bool_ if array.max() == 1 else np.uint8 if array.max() < 256 else np.int16),
    ],
)
def test_any_integer_type_and_layout_gives_the_same_values(solver, convert):
    observations = solver.sample(2000)["observation"]
    assert_array_equal(solver.best_actions(convert(observations)), solver.best_actions(observations))
    columns = solver.unpack(observations)
    converted = {name: convert(column) for name, column in columns.items()}
    assert_array_equal(solver.action_values(**converted), solver.action_values(**columns))


def test_a_number_stands_for_every_row_and_one_position_has_no_rows(solver):
    one = solver.action_values(0, 0, 0, DICE, 1)
    assert one.shape == (45,)
    assert_array_equal(solver.action_values(0, 0, 0, [DICE] * 3, 1), [one] * 3)
    assert solver.state_values(0, 0, 0).item() == solver.expect()
    assert solver.state_values([], [], []).shape == (0,)
    assert solver.action_values([], [], [], np.empty((0, 5), int), []).shape == (0, 45)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("dice", 7, "cannot show 7"),
        ("dice", 0, "cannot show 0"),
        ("dice", 257, "cannot show 257"),
        ("filled", -1, "negative"),
        ("filled", 8192, "13 boxes"),
        ("filled", 2**32, "more than any game has"),
        ("filled", 8191, "no move"),
        ("upper", 5, "cannot make a subtotal of 5"),
        ("upper", 63, "cannot make the 63"),
        ("upper", 256, "cannot make a subtotal of 256"),
        ("yahtzee_scored", 1, "not among the filled boxes"),
        ("yahtzee_scored", 2, "use 0 or 1"),
        ("roll", 0, "no roll 0"),
        ("roll", 257, "no roll 257"),
        ("spare_rolls", 1, "no spare rolls"),
        ("extra_spin", 1, "no reels"),
        ("spin", 2, "no reels"),
    ],
)
@pytest.mark.parametrize("row", [1, SLAB + 7])
def test_an_impossible_row_is_named(solver, column, value, message, row):
    names = ["filled", "upper", "yahtzee_scored", "spare_rolls", "extra_spin", "spin"]
    columns = {name: np.zeros(row + 3, int) for name in names}
    columns |= {"dice": np.ones((row + 3, 5), int), "roll": np.full(row + 3, 3)}
    columns[column][row:] = value
    with pytest.raises(ValueError, match=f"^row {row}: .*{message}"):
        solver.action_values(**columns)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0], [0], [0], [DICE[:4]], [1]), r"dice is \(1, 4\), and has to be \(1, 5\)$"),
        (([0] * 5, 0, 0, DICE, 1), r"dice is \(5,\), and has to be \(5, 5\)"),
        ((0, 0, 0, 11666, 1), r"dice is \(\)"),
        (([0, 0], [0], 0, [DICE] * 2, 1), r"upper is \(1,\), and has to be \(2,\), to match filled"),
        (([[0]], 0, 0, [DICE], 1), r"filled is \(1, 1\)"),
        (([0.0], 0, 0, [DICE], 1), "filled has the type float64"),
        ((None, 0, 0, [DICE], 1), "filled has the type object"),
        ((0, 0, 0, [DICE, DICE[1:]], 1), "dice"),
    ],
)
def test_a_wrong_shape_or_type_is_named(solver, arguments, message):
    with pytest.raises(ValueError, match=message):
        solver.action_values(*arguments)


def test_random_rows_are_valued_or_refused_under_any_rules():
    random = np.random.default_rng(3)
    for rules in ["yatzy-forced", "slots,card=[ones,twos,yahtzee],upper_bonus.threshold=4", "yacht", SMALL_MAXI]:
        solver = ys.Solver(rules)
        valid = solver.sample(3000)["observation"]
        outcomes = set()
        for observation in valid:
            observation[random.integers(len(observation), size=2)] = random.choice([-1, 0, 0, 1, 1, 2, 3, 4, 63], 2)
            try:
                outcomes.add(bool(np.isinf(solver.action_values(**solver.unpack(observation))).any()))
            except ys.SolverError:
                outcomes.add("refused")
        assert outcomes == {False, "refused"}


def test_only_a_new_game_may_leave_out_its_spare_rolls():
    solver = ys.Solver("bonus-roll")
    assert solver.state_values([0], [0], [0]) == solver.expect()
    with pytest.raises(ValueError, match="row 1: .*give spare_rolls"):
        solver.state_values([0, 1], 0, 0)


def test_late_cards_of_a_large_game_need_no_whole_solve():
    solver = ys.Solver("maxi-yatzy", max_memory="64MiB")
    card = (
        "ones=3 twos=8 threes=9 fours=16 fives=20 1p=12 2p=22 3p=24 3k=18 4k=20 ss=15 ls=20 fh=27 ch=26 spare-rolls=3"
    )
    sample = solver.sample(200, card=card)
    fresh = ys.Solver("maxi-yatzy", max_memory="64MiB", cache=False)
    assert_array_equal(fresh.action_values(**solver.unpack(sample["observation"])), sample["values"])
    assert fresh.state_values(2**20 - 1, 84, 0) == 0
    with pytest.raises(ValueError, match="needs 5.3 GiB"):
        solver.mark(solver.best_actions)


def test_a_long_batch_is_not_copied(solver):
    rows = 20 * SLAB
    zeros = np.zeros(rows, np.uint8)
    tracemalloc.start()
    values = solver.state_values(zeros, zeros, zeros)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1.5 * values.nbytes
    assert (values == solver.expect()).all()
