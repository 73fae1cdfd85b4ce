import json
import shutil
import subprocess
import sysconfig

import numpy as np
import pytest

import yahtzee_solver as ys


@pytest.fixture(scope="session", autouse=True)
def folders(tmp_path_factory):
    """Keeps the tests out of the user's cache and games."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("YAHTZEE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("YAHTZEE_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.delenv("YAHTZEE_RULES", raising=False)
        yield


@pytest.fixture(scope="session")
def solver():
    return ys.Solver("official")


@pytest.fixture(scope="session")
def program():
    """The command that the wheel installed."""
    return shutil.which("yahtzee", path=sysconfig.get_path("scripts"))


@pytest.fixture(scope="session")
def json_lines(program):
    """Runs the command, and parses each line of its output."""

    def run(*words):
        output = subprocess.run([program, *words], check=True, capture_output=True, text=True).stdout
        return [json.loads(line) for line in output.splitlines()] if "jsonl" in words else json.loads(output)

    return run


@pytest.fixture
def random_policy():
    random = np.random.default_rng(0)
    return lambda observations, masks: (masks * (1 + random.random(masks.shape))).argmax(axis=-1)
