#!/usr/bin/env python3
"""Times whole processes beside yatzy-solver 1.0.0, and prints the ratios of one run. It needs Unix and Python 3.11.

The peer is installed outside the tree. The status is 1 if a goal is missed or a published chance is not reproduced.
"""

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VARIANT = "--variant american+forced-joker"
SEVEN_OPEN = '"ones=3 twos=6 3k=20 fh=25 ss=30 y=50"'
FOUR_OPEN = '"ones=3 twos=6 threes=9 fours=12 3k=20 4k=0 fh=25 ss=30 y=50"'
RIVAL_FOUR_OPEN = '"ones=3 twos=6 threes=9 fives=15 3k=20 fh=25 ss=30 ls=40 y=0"'
REQUESTS = 100_000
# Filled lower boxes leave the most states to come.
LOWER = ("fh=25", "ss=30", "ch=22", "3k=20", "ls=40", "4k=0")
MATCH = 300_000
# In the units of ru_maxrss.
MEBIBYTE = 2**20 if sys.platform == "darwin" else 2**10


@dataclass
class Cost:
    seconds: float
    mebibytes: float


def typical(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.mebibytes for cost in costs))


def in_turns(rounds: int, first: Callable[[], Cost], second: Callable[[], Cost]) -> tuple[Cost, Cost]:
    """Alternates two jobs, so that a machine whose speed drifts slows both alike."""
    firsts, seconds = zip(*((first(), second()) for _ in range(rounds)), strict=True)
    return typical(firsts), typical(seconds)


@dataclass
class Program:
    path: Path
    scratch: Path

    def environment(self) -> dict[str, str]:
        folders = {"YAHTZEE_CACHE_DIR": str(self.scratch / "cache"), "YAHTZEE_DATA_DIR": str(self.scratch / "data")}
        return os.environ | folders | {"YAHTZEE_RULES": ""}

    def forget_all_but_tables(self) -> None:
        for entry in (self.scratch / "cache").glob("*"):
            if entry.suffix != ".table":
                entry.unlink()

    def slowest_prompt(self, arguments: str, lines: Sequence[str]) -> Cost:
        """The longest wait from a line to the next prompt, with nothing cached but the tables."""
        self.forget_all_but_tables()
        command, pipe = [str(self.path), *shlex.split(arguments)], subprocess.PIPE
        child = subprocess.Popen(command, cwd=self.scratch, env=self.environment(), stdin=pipe, stdout=pipe, bufsize=0)
        assert child.stdin and child.stdout
        waits = []
        for line in ("", *(line + "\n" for line in lines)):
            started, shown = time.perf_counter(), b""
            child.stdin.write(line.encode())
            while b"> " not in shown:
                shown += child.stdout.read(1 << 16) or sys.exit(f"failed: {shlex.join(command)}")
            waits.append(time.perf_counter() - started)
        child.stdin.close()
        _, child.returncode, usage = os.wait4(child.pid, 0)
        return Cost(max(waits[1:]), usage.ru_maxrss / MEBIBYTE)

    def once(self, arguments: str, stdin: str = os.devnull, stdout: str = os.devnull) -> Cost:
        command = [str(self.path), *shlex.split(arguments)]
        with open(self.scratch / stdin) as source, open(self.scratch / stdout, "w") as sink:
            started = time.perf_counter()
            child = subprocess.Popen(command, cwd=self.scratch, env=self.environment(), stdin=source, stdout=sink)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            sys.exit(f"failed: {shlex.join(command)}")
        return Cost(seconds, usage.ru_maxrss / MEBIBYTE)

    def median(self, arguments: str, runs: int, stdin: str = os.devnull, only_tables: bool = False) -> Cost:
        costs = []
        for _ in range(runs):
            if only_tables:
                self.forget_all_but_tables()
            costs.append(self.once(arguments, stdin))
        return typical(costs)


class Report:
    def __init__(self) -> None:
        self.all_met = True
        print("| job | time | memory | result | goal |\n| --- | ---: | ---: | --- | --- |")

    def row(self, job: str, cost: Cost, result: str = "", goal: str = "", is_met: bool = True) -> None:
        self.all_met &= is_met
        duration = f"{cost.seconds:.2f} s" if cost.seconds >= 1 else f"{1000 * cost.seconds:.1f} ms"
        verdict = "" if is_met else " MISSED"
        print(f"| {job} | {duration} | {cost.mebibytes:.0f} MiB | {result} | {goal}{verdict} |", flush=True)

    def at_least(self, job: str, cost: Cost, ratio: float, unit: str, goal: float, mebibytes: int = 2048) -> None:
        self.row(job, cost, f"{ratio:.1f} {unit}", f"at least {goal:g}", ratio >= goal and cost.mebibytes <= mebibytes)

    def at_most(self, job: str, cost: Cost, ratio: float, unit: str, goal: float, mebibytes: int = 2048) -> None:
        self.row(job, cost, f"{ratio:.2f} {unit}", f"at most {goal:g}", ratio <= goal and cost.mebibytes <= mebibytes)


def beside_solves(ours: Program, rules: str, arguments: str, only_tables: bool) -> tuple[Cost, float]:
    """A job, and how many solves it takes, with which it is timed in turns."""
    solve = f"solve --rules {rules} --out {rules}.table"
    job, solves = in_turns(3, lambda: ours.median(arguments, 1, only_tables=only_tables), lambda: ours.once(solve))
    return job, job.seconds / solves.seconds


def books(ours: Program, report: Report, rules: str) -> None:
    """Each question from the empty card with only the table cached, and then at the first turn and the slowest."""
    is_slots = rules == "slots"
    name, unit = ("Slots ", "Slots solves") if is_slots else ("", "solves")
    scores_goal, mebibytes = (15, 1024) if is_slots else (13, 512)
    questions = (
        ("`advise --why`", "advise 11666 --why", 9.4 if is_slots else 5.4),
        ("`stats`", "stats", scores_goal),
        ("`advise --quick`", "advise 11666 --quick --against {rival}", scores_goal),
    )
    for job, question, goal in questions:
        # The rival is a turn ahead, with other boxes.
        cards = [(" ".join(LOWER[:filled]), " ".join(LOWER[-filled - 1 :])) for filled in range(6)]
        asks = [f"{question.format(rival=shlex.quote(rival))} --card '{own}' --rules {rules}" for own, rival in cards]
        report.at_most(f"{name}{job}", *beside_solves(ours, rules, asks[0], True), unit, goal, mebibytes)
        later = [ours.once(ask) for ask in asks]
        report.row("then at the first turn", later[0])
        turn, worst = max(enumerate(later, 1), key=lambda pair: pair[1].seconds)
        solve = ours.median(f"solve --rules {rules} --out {rules}.table", 3)
        report.at_most(f"then at the slowest, turn {turn}", worst, worst.seconds / solve.seconds, unit, 2)


def sheets(ours: Program, report: Report) -> None:
    """The games of the sample season, over and over."""
    header, *cards = (line.split(",", 1)[1] for line in (ROOT / "data/cards/season.csv").read_text().splitlines())
    for games in (1000, 10_000):
        rows = (f"{1 + card // 3},{cards[card % len(cards)]}\n" for card in range(3 * games))
        (ours.scratch / f"{games}.csv").write_text(f"Game,{header}\n" + "".join(rows))
    few, many = in_turns(5, lambda: ours.once("review 1000.csv"), lambda: ours.once("review 10000.csv"))
    report.row("`review`, a sheet of 10,000 games of three", many, f"{many.seconds / few.seconds:.1f} times 1,000")


def matches(ours: Program, report: Report) -> None:
    wins = []
    for seat, players in enumerate(("win optimal", "optimal win")):
        cost = ours.once(f"simulate --games {MATCH} --player {players} --format json", stdout="reply.json")
        played = json.loads((ours.scratch / "reply.json").read_text())["players"][seat]
        wins.append(100 * played["wins"])
        rate, error = MATCH / cost.seconds, 100 * played["wins_standard_error"]
        result = f"{rate:,.0f} games a second; wins {wins[-1]:.2f}% ± {error:.2f}"
        is_met = rate >= 3000 and (seat == 0 or statistics.mean(wins) >= 51.5)
        goal = "at least 3,000" + ("; 51.5% over both" if seat else "")
        report.row(f"`simulate --player {players}`", cost, result, goal, is_met)


def measure(ours: Program, peer: Program, report: Report, is_quick: bool) -> None:
    build, solve = in_turns(
        9, lambda: peer.once(f"build {VARIANT} --out peer.yzt"), lambda: ours.median("solve --out official.table", 9)
    )
    report.row("peer `build`", build)
    report.at_least("`solve --out`", solve, build.seconds / solve.seconds, "times as fast as `build`", 45, 64)

    def in_solves(job: str, arguments: str, goal: float, mebibytes: int = 2048, only_tables: bool = True) -> None:
        report.at_most(job, *beside_solves(ours, "official", arguments, only_tables), "solves", goal, mebibytes)

    in_solves("`solve --rules slots`", "solve --rules slots", 8, 128)
    ours.once("solve")
    question = f"query {VARIANT} --table peer.yzt 'dice 1 1 6 6 6 | rolls 2 | upper 0 | filled -'"
    query, warm = in_turns(100, lambda: peer.once(question), lambda: ours.once("advise 11666"))
    report.row("peer `query`", query)
    report.at_least("warm `advise`", warm, query.seconds / warm.seconds, "times as fast as `query`", 5)
    spun = ours.median("advise 11666 --rules slots", 100)
    report.row("warm `advise --rules slots`", spun, f"{spun.seconds / warm.seconds:.2f} times the standard one")

    books(ours, report, "official")
    books(ours, report, "slots")
    for rules in ("free-joker", "no-joker", "plain"):
        ours.once(f"solve --rules {rules}")
    in_solves("`compare`", "compare", 30)
    in_solves("`compare`, again", "compare", 1, only_tables=False)
    in_solves("`compare`, a card with one box filled", f"compare --card {LOWER[0]}", 1)
    tips, solves = beside_solves(ours, "official", "tips", only_tables=True)
    report.row("`tips`", tips, f"{solves:.2f} solves")
    report.row("`tips`, again", ours.median("tips", 9))
    report.row("`guide`", ours.median("guide", 9))
    report.row("`drill`, to its first question", ours.median("drill --seed 1", 3))
    in_solves("a target, 7 boxes open", f"expect --card {SEVEN_OPEN} --target 330", 10)
    in_solves("an opponent, 7 boxes open each", f"expect --card {SEVEN_OPEN} --against {SEVEN_OPEN}", 10)
    in_solves("a duel, 4 boxes open each", f"expect --card {FOUR_OPEN} --against {RIVAL_FOUR_OPEN}", 20)
    ours.once("simulate --games 1000 --player greedy --record games")
    ours.once("review games/game-0001.txt")
    in_solves("`review`, 1,000 games", "review games", 10, only_tables=False)
    ours.once("simulate --games 300 --player greedy optimal --record pairs")
    in_solves("`review --quick`, 300 games of two", "review pairs --quick", 77)
    ours.once("simulate --games 10000 --player greedy --record season")
    report.row("`review --format csv`, 10,000 games", ours.once("review season --format csv"))
    sheets(ours, report)

    scores = [box.replace("=", " ") for box in LOWER for _ in range(3)]
    prompt, chances = in_turns(
        3,
        lambda: ours.slowest_prompt("play Ann Ben Cy", scores),
        lambda: ours.median(f"standings --card {LOWER[0]} --card {LOWER[1]}", 1, only_tables=True),
    )
    report.row("`play`, the slowest prompt", prompt, f"{prompt.seconds / chances.seconds:.2f} of the first `standings`")

    slow = peer.median(f"simulate {VARIANT} --table peer.yzt --games 20000", 1)
    report.row("peer `simulate`, 20,000 games", slow)
    games = ours.median("simulate --games 1000000", 3)
    report.at_least("`simulate`, 1,000,000 games", games, 50 * slow.seconds / games.seconds, "times its rate", 60)
    report.row("`simulate`, 100,000 games", ours.median("simulate --games 100000", 3))
    report.row("`export positions`, 2,000 rows", ours.once("export positions --rows 2000 --format jsonl"))
    rows = ours.once(f"export positions --rows {REQUESTS} --format jsonl", stdout="positions.jsonl")
    report.row(f"`export positions`, {REQUESTS:,} rows", rows)
    for name, more in (("full.jsonl", {}), ("top.jsonl", {"top": 1})):
        with open(ours.scratch / "positions.jsonl") as source, open(ours.scratch / name, "w") as sink:
            for row in map(json.loads, source):
                print(json.dumps({key: row[key] for key in ("card", "dice", "roll")} | more), file=sink)
    full, top = in_turns(5, lambda: ours.once("engine", "full.jsonl"), lambda: ours.once("engine", "top.jsonl"))
    rate = REQUESTS * query.seconds / full.seconds
    report.at_least(f"`engine`, {REQUESTS:,} requests", full, rate, "requests in one `query`", 500)
    report.row("the same with `top` 1", top, f"{full.seconds / top.seconds:.1f} times as fast")
    if is_quick:
        return

    matches(ours, report)
    report.row(
        "`guide` for a house rule", ours.median("guide --rules official,upper_bonus.points=50", 1, only_tables=True)
    )
    target = ours.median("expect --target 300", 1, only_tables=True)
    report.at_most("`expect --target 300`", target, target.seconds / build.seconds, "times `build`", 6, 1024)
    report.row("then `advise --target 250`", ours.median("advise 11666 --target 250", 5))
    report.row("`expect --field 1`", ours.median("expect --field 1", 1, only_tables=True))
    published = tomllib.loads((ROOT / "data" / "published.toml").read_text())["targets"]
    # The highest goes first, since its solve answers the others.
    for score, percent in reversed(published["percent"].items()):
        cost = ours.once(f"expect --rules {published['rules']} --target {score} --format json", stdout="reply.json")
        found = 100 * json.loads((ours.scratch / "reply.json").read_text())["chance"]
        job = f"{published['rules']}, `--target {score}`"
        report.row(job, cost, f"{found:.6f}%", f"published {percent:.6f}%", abs(found - percent) <= 1e-6)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    default_root = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "yahtzee-benchmark"
    parser.add_argument("--peer-root", type=Path, default=default_root, help="where to install the peer")
    parser.add_argument("--quick", action="store_true", help="leave out the matches, the search and the exact goals")
    args = parser.parse_args()
    peer = args.peer_root.resolve() / "bin" / "yatzy-solver"
    if not peer.exists():
        install = ["cargo", "install", "yatzy-solver-cli", "--version", "1.0.0", "--root", str(args.peer_root)]
        subprocess.run(install, check=True)
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    built = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "yahtzee"
    with tempfile.TemporaryDirectory() as folder:
        scratch, report = Path(folder), Report()
        # A copy cannot be rebuilt under the run.
        measure(Program(Path(shutil.copy(built, scratch)), scratch), Program(peer, scratch), report, args.quick)
    return 0 if report.all_met else 1


if __name__ == "__main__":
    sys.exit(main())
