#!/usr/bin/env python3
"""A bot for `yahtzee simulate`, and a client of `yahtzee engine`, in the standard library alone.

yahtzee simulate --games 200 --player "exec:python3 scripts/example_bot.py"
yahtzee simulate --games 200 --player "exec:python3 scripts/example_bot.py --engine yahtzee"
"""

import argparse
import json
import subprocess
import sys
from typing import Any

Position = dict[str, Any]
UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def by_rule_of_thumb(position: Position) -> str:
    """Chases the commonest face, and scores it. Put your own bot here."""
    dice: str = position.get("dice", "")
    legal: list[str] = position["legal"]
    wishes = []
    if dice:
        face = max(dice, key=lambda face: (dice.count(face), face))
        alike = dice.count(face)
        wishes += ["score yahtzee"] if alike == 5 else []
        wishes += ["score large-straight"] if dice in ("12345", "23456") else []
        wishes += [f"keep {face * alike}", f"score {UPPER[int(face) - 1]}"]
        wishes += ["score four-of-a-kind"] if alike >= 4 else []
        wishes += ["score three-of-a-kind"] if alike >= 3 else []
        wishes += ["score chance"]
    return next((wish for wish in wishes if wish in legal), legal[0])


class Engine:
    """The exact value of every move, from a running `yahtzee engine`."""

    def __init__(self, program: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program, "engine"], stdin=pipe, stdout=pipe, encoding="utf-8")

    def ask(self, request: Position) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        reply: dict[str, Any] = json.loads(self.process.stdout.readline())
        if "error" in reply:
            raise ValueError(reply["error"])
        return reply

    def best(self, position: Position) -> str:
        return str(self.ask(position)["options"][0]["action"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--engine", metavar="PROGRAM", help="play what this yahtzee program advises")
    program = parser.parse_args().engine
    choose = Engine(program).best if program else by_rule_of_thumb
    for line in sys.stdin:
        print(choose(json.loads(line)), flush=True)


if __name__ == "__main__":
    main()
