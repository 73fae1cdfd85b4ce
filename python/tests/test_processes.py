"""Threads, forks, Ctrl-C, and the installed command."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import pytest
from numpy.testing import assert_array_equal

import yahtzee_solver as ys

NAME = "yahtzee_solver:Yahtzee-v0"


def work(solver):
    """Uses the threads for a solve, a batch, a question and an environment."""
    envs = gymnasium.make_vec(NAME, 2000, rules=solver, loss=True)
    observations, _ = envs.reset(seed=0)
    step = envs.step(solver.best_actions(observations))
    fresh = ys.Solver("yacht", cache=False)
    return int(step[0].sum()), fresh.ask({"ask": "stats"})["sd"], solver.mark(solver.best_actions, 1000).mean


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_works_in_a_fork_and_in_a_fork_of_that(solver):
    context = multiprocessing.get_context("fork")
    wanted = work(solver)

    def check_in_fork(depth):
        def check():
            assert work(solver) == wanted
            if depth > 1:
                check_in_fork(depth - 1)

        child = context.Process(target=check)
        child.start()
        child.join(60 * depth)
        child.kill()
        assert child.exitcode == 0

    check_in_fork(2)


def test_it_works_in_spawned_workers(solver):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply_async(work, [solver]).get(120) == work(solver)


def test_threads_may_share_a_solver():
    solver = ys.Solver("kniffel", cache=False)
    with ThreadPoolExecutor(4) as pool:
        samples = list(pool.map(lambda _: solver.sample(20_000)["values"], range(8)))
    for sample in samples:
        assert_array_equal(sample, samples[0])


@pytest.fixture
def python_handles_ctrl_c():
    """A test run in the background starts with the signal ignored."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.mark.usefixtures("python_handles_ctrl_c")
@pytest.mark.parametrize(
    "call",
    [
        lambda solver: solver.expect(),
        lambda solver: solver.state_values([0], [0], [0]),
        lambda solver: solver.mark(solver.best_actions),
    ],
)
def test_a_long_call_releases_the_gil_and_stops_on_ctrl_c(call):
    solver = ys.Solver("maxi-yatzy", max_memory="6GiB", cache=False)
    # The solve takes over a minute. Had it run to its end, the second one would not be there to interrupt.
    for job in (call, ys.Solver.expect):
        # The timer's thread needs the GIL to send the signal.
        timer = threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT])
        timer.start()
        try:
            with pytest.raises(KeyboardInterrupt):
                job(solver)
        finally:
            timer.cancel()
    assert solver.advise("666666", open="yahtzee", upper=0, spare_rolls=0)[0].expected_remaining == 100


def test_the_command_answers_and_refuses_without_importing_numpy(program):
    run = subprocess.run([sys.executable, "-X", "importtime", program, "11666"], capture_output=True, text=True)
    assert (run.returncode, run.stdout.splitlines()[0]) == (0, "Best: keep 666 and roll the other two.")
    assert "numpy" not in run.stderr
    run = subprocess.run([program, "advise", b"1166\xff"], capture_output=True, text=True)
    assert (run.returncode, run.stderr[:6]) == (2, "error:")


def test_the_package_has_the_commands_version(program):
    assert subprocess.check_output([program, "--version"], text=True) == f"yahtzee {ys.__version__}\n"


@pytest.mark.usefixtures("python_handles_ctrl_c")
def test_ctrl_c_ends_the_command_by_the_signal(program):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([program, "engine"], text=True, **pipes) as engine:
        print("{}", file=engine.stdin, flush=True)
        assert "254.58" in engine.stdout.readline()
        engine.send_signal(signal.SIGINT)
        assert (engine.wait(30), engine.stderr.read()) == (-signal.SIGINT, "")
