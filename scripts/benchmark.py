#!/usr/bin/env python3
"""Times whole processes beside yatzy-solver 1.0.0, and prints the ratios of one run. It needs Unix and Python 3.11.

The peer is installed outside the tree. The status is 1 if a published chance is not reproduced.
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
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VARIANT = "--variant american+forced-joker"
SEVEN_OPEN = '"ones=3 twos=6 3k=20 fh=25 ss=30 y=50"'
FOUR_OPEN = '"ones=3 twos=6 threes=9 fours=12 3k=20 4k=0 fh=25 ss=30 y=50"'
RIVAL_FOUR_OPEN = '"ones=3 twos=6 threes=9 fives=15 3k=20 fh=25 ss=30 ls=40 y=0"'
REQUESTS = 100_000
# Filled lower boxes leave the most states to come.
LOWER = ("fh=25", "ss=30", "ch=22", "3k=20", "ls=40", "4k=0")
MAXI_LOWER = ("ch=9", "3k=9", "1p=8", "2p=0", "3p=0", "4k=0", "5k=0", "ss=0", "ls=0", "fs=0", "fh=0", "vl=0", "tw=0")
MATCH = 300_000
COMPARED = ("official", "free-joker", "no-joker", "plain")
MORE_GAMES = ("kniffel", "bonus-roll", "yatzy,spare_rolls.save=true")
STANDINGS = f"standings --card {LOWER[0]} --card {LOWER[1]}"
EXPORT = f"export positions --rows {REQUESTS} --format jsonl"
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
        command = [str(self.path), *shlex.split(arguments)]
        pipe = subprocess.PIPE
        child = subprocess.Popen(command, cwd=self.scratch, env=self.environment(), stdin=pipe, stdout=pipe, bufsize=0)
        assert child.stdin and child.stdout
        waits = []
        for line in ("", *(line + "\n" for line in lines)):
            started = time.perf_counter()
            shown = b""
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


def row(job: str, cost: Cost, result: str = "") -> None:
    duration = f"{cost.seconds:.2f} s" if cost.seconds >= 1 else f"{1000 * cost.seconds:.1f} ms"
    print(f"| {job} | {duration} | {cost.mebibytes:.0f} MiB | {result} |", flush=True)


def ratio(job: str, cost: Cost, times: float, unit: str) -> None:
    row(job, cost, f"{times:,.{0 if times >= 100 else 1 if times >= 10 else 2}f} {unit}")


def beside_solves(ours: Program, rules: str, arguments: str, only_tables: bool) -> tuple[Cost, float]:
    """A job, and how many solves it takes, with which it is timed in turns."""
    solve = f"solve --rules {rules} --out {rules}.table"
    job, solves = in_turns(3, lambda: ours.median(arguments, 1, only_tables=only_tables), lambda: ours.once(solve))
    return job, job.seconds / solves.seconds


def books(ours: Program, rules: str) -> None:
    """Each question from the empty card with only the table cached, and then at the first turn and the slowest."""
    is_slots = rules == "slots"
    name = "Slots " if is_slots else ""
    unit = f"{name}solves"
    questions = (
        ("`advise --why`", "advise 11666 --why"),
        ("`stats`", "stats"),
        ("`advise --quick`", "advise 11666 --quick --against {rival}"),
    )
    for job, question in questions:
        # The rival is a turn ahead, with other boxes.
        cards = [(" ".join(LOWER[:filled]), " ".join(LOWER[-filled - 1 :])) for filled in range(6)]
        asks = [f"{question.format(rival=shlex.quote(rival))} --card '{own}' --rules {rules}" for own, rival in cards]
        ratio(f"{name}{job}", *beside_solves(ours, rules, asks[0], True), unit)
        later = [ours.once(ask) for ask in asks]
        row("then at the first turn", later[0])
        turn, worst = max(enumerate(later, 1), key=lambda pair: pair[1].seconds)
        solve = ours.median(f"solve --rules {rules} --out {rules}.table", 3)
        ratio(f"then at the slowest, turn {turn}", worst, worst.seconds / solve.seconds, unit)


def sheets(ours: Program) -> None:
    """The games of the sample season, over and over."""
    header, *cards = (line.split(",", 1)[1] for line in (ROOT / "data/cards/season.csv").read_text().splitlines())
    for games in (1000, 10_000):
        rows = (f"{1 + card // 3},{cards[card % len(cards)]}\n" for card in range(3 * games))
        (ours.scratch / f"{games}.csv").write_text(f"Game,{header}\n" + "".join(rows))
    few, many = in_turns(5, lambda: ours.once("review 1000.csv"), lambda: ours.once("review 10000.csv"))
    growth = f"{many.seconds / few.seconds:.1f} times as long as 1,000 games"
    row("`review`, a sheet of 10,000 games of three", many, growth)


def matches(ours: Program) -> None:
    for seat, players in enumerate(("win optimal", "optimal win")):
        cost = ours.once(f"simulate --games {MATCH} --player {players} --format json", stdout="reply.json")
        played = json.loads((ours.scratch / "reply.json").read_text())["players"][seat]
        rate = MATCH / cost.seconds
        wins = 100 * played["wins"]
        error = 100 * played["wins_standard_error"]
        result = f"{rate:,.0f} games a second; wins {wins:.2f}% ± {error:.2f}"
        row(f"`simulate --player {players}`", cost, result)


def measure(ours: Program, peer: Program, is_quick: bool) -> None:
    build, solve = in_turns(
        9, lambda: peer.once(f"build {VARIANT} --out peer.yzt"), lambda: ours.median("solve --out official.table", 9)
    )
    row("peer `build`", build)
    ratio("`solve --out`", solve, build.seconds / solve.seconds, "times as fast as `build`")

    def in_solves(job: str, arguments: str, only_tables: bool = True) -> None:
        ratio(job, *beside_solves(ours, "official", arguments, only_tables), "solves")

    in_solves("`solve --rules slots`", "solve --rules slots")
    for rules in MORE_GAMES:
        in_solves(f"`solve --out`, `{rules}`", f"solve --rules {rules} --out other.table")
    ours.once("solve")
    question = f"query {VARIANT} --table peer.yzt 'dice 1 1 6 6 6 | rolls 2 | upper 0 | filled -'"
    query, warm = in_turns(100, lambda: peer.once(question), lambda: ours.once("advise 11666"))
    row("peer `query`", query)
    ratio("warm `advise`", warm, query.seconds / warm.seconds, "times as fast as `query`")
    spun = ours.median("advise 11666 --rules slots", 100)
    row("warm `advise --rules slots`", spun, f"{spun.seconds / warm.seconds:.2f} times the standard one")
    saved = f"advise 11666 --rules {MORE_GAMES[-1]}"
    ours.once(saved)
    standard, large = in_turns(100, lambda: ours.once("advise 11666"), lambda: ours.once(saved))
    ratio("warm `advise`, Yatzy with saved rolls", large, large.seconds / standard.seconds, "times the standard one")

    books(ours, "official")
    books(ours, "slots")
    in_solves("`standings`, two cards with one box filled", STANDINGS)
    in_solves("the same with two filled", f"standings --card '{' '.join(LOWER[:2])}' --card '{' '.join(LOWER[2:4])}'")
    ten = " ".join(f"official,upper_bonus.points={points}" for points in range(40, 50))
    scores_only = ours.once(f"compare --scores-only {ten}")
    ratio("`compare --scores-only`, ten new rule sets", scores_only, scores_only.seconds / solve.seconds, "solves")
    for rules in COMPARED:
        ours.once(f"solve --rules {rules}")
    in_solves("`compare`", "compare")
    in_solves("`compare`, again", "compare", only_tables=False)
    in_solves("`compare`, a card with one box filled", f"compare --card {LOWER[0]}")
    in_solves("`tips`", "tips")
    row("`tips`, again", ours.median("tips", 9))
    row("`guide`", ours.median("guide", 9))
    row("`drill`, to its first question", ours.median("drill --seed 1", 3))
    in_solves("a target, 7 boxes open", f"expect --card {SEVEN_OPEN} --target 330")
    in_solves("an opponent, 7 boxes open each", f"expect --card {SEVEN_OPEN} --against {SEVEN_OPEN}")
    in_solves("a duel, 4 boxes open each", f"expect --card {FOUR_OPEN} --against {RIVAL_FOUR_OPEN}")
    ours.once("simulate --games 1000 --player greedy --record games")
    ours.once("review games/game-0001.txt")
    in_solves("`review`, 1,000 games", "review games", only_tables=False)
    ours.once("simulate --games 300 --player greedy optimal --record pairs")
    in_solves("`review --quick`, 300 games of two", "review pairs --quick")
    ours.once("simulate --games 10000 --player greedy --record season")
    row("`review --format csv`, 10,000 games", ours.once("review season --format csv"))
    sheets(ours)

    scores = [box.replace("=", " ") for box in LOWER for _ in range(3)]
    prompt, chances = in_turns(
        3,
        lambda: ours.slowest_prompt("play Ann Ben Cy", scores),
        lambda: ours.median(STANDINGS, 1, only_tables=True),
    )
    row("`play`, the slowest prompt", prompt, f"{prompt.seconds / chances.seconds:.2f} of the first `standings`")

    slow = peer.median(f"simulate {VARIANT} --table peer.yzt --games 20000", 1)
    row("peer `simulate`, 20,000 games", slow)
    games = ours.median("simulate --games 1000000", 3)
    ratio("`simulate`, 1,000,000 games", games, 50 * slow.seconds / games.seconds, "times its rate")
    row("`simulate`, 100,000 games", ours.median("simulate --games 100000", 3))
    row("`export positions`, 2,000 rows", ours.once("export positions --rows 2000 --format jsonl"))
    rows = ours.once(EXPORT, stdout="positions.jsonl")
    row(f"`export positions`, {REQUESTS:,} rows", rows)
    for name, more in (("full.jsonl", {}), ("top.jsonl", {"top": 1})):
        with open(ours.scratch / "positions.jsonl") as source, open(ours.scratch / name, "w") as sink:
            for line in map(json.loads, source):
                print(json.dumps({key: line[key] for key in ("card", "dice", "roll")} | more), file=sink)
    full, top = in_turns(5, lambda: ours.once("engine", "full.jsonl"), lambda: ours.once("engine", "top.jsonl"))
    rate = REQUESTS * query.seconds / full.seconds
    ratio(f"`engine`, {REQUESTS:,} requests", full, rate, "requests in one `query`")
    row("the same with `top` 1", top, f"{full.seconds / top.seconds:.1f} times as fast")
    if is_quick:
        return

    matches(ours)
    row("`guide` for a house rule", ours.median("guide --rules official,upper_bonus.points=50", 1, only_tables=True))
    target = ours.median("expect --target 300", 1, only_tables=True)
    ratio("`expect --target 300`", target, target.seconds / build.seconds, "times `build`")
    row("then `advise --target 250`", ours.median("advise 11666 --target 250", 5))
    row("`expect --field 1`", ours.median("expect --field 1", 1, only_tables=True))
    published = tomllib.loads((ROOT / "data" / "published.toml").read_text())["targets"]
    # The highest goes first, since its solve answers the others.
    for score, percent in reversed(published["percent"].items()):
        cost = ours.once(f"expect --rules {published['rules']} --target {score} --format json", stdout="reply.json")
        found = 100 * json.loads((ours.scratch / "reply.json").read_text())["chance"]
        job = f"{published['rules']}, `--target {score}`"
        row(job, cost, f"{found:.6f}%; published {percent:.6f}%")
        if abs(found - percent) > 1e-6:
            sys.exit("that is not the published chance")


def maxi(ours: Program, peer: Program | None) -> None:
    """The two large games from nothing, then a later question in a game, and then a late card with nothing cached."""

    def in_solves(job: str, run: Callable[[], Cost]) -> Cost:
        before = ours.median("solve --out official.table", 50)
        cost = run()
        solve = (before.seconds + ours.median("solve --out official.table", 50).seconds) / 2
        ratio(job, cost, cost.seconds / solve, "solves")
        return cost

    for rules in ("maxi-yatzy-finnish", "maxi-yatzy"):
        ask = partial(advise_after, ours, rules)
        first = in_solves(f"`{rules}`, the first `advise`", partial(ask, 0))
        later = [ask(filled) for filled in range(len(MAXI_LOWER) + 1)]
        row("then at the median turn", Cost(statistics.median(cost.seconds for cost in later), later[0].mebibytes))
        turn, worst = max(enumerate(later, 1), key=lambda pair: pair[1].seconds)
        ratio(f"then at the slowest, turn {turn}", worst, first.seconds / worst.seconds, "times as fast as the first")
        ours.once("cache clear")
        late = ask(10)
        ratio("ten boxes filled, nothing cached", late, first.seconds / late.seconds, "times as fast as the first")
        if peer and rules == "maxi-yatzy-finnish":
            slow = peer.once(f"--threads {os.cpu_count()} --quiet --output peer.mytz")
            ratio("peer `maxiyatzy-solve`", slow, slow.seconds / first.seconds, "times as long as the first")


def advise_after(ours: Program, rules: str, filled: int) -> Cost:
    """The slowest card with so many boxes filled: they are lower ones, and every roll has been saved."""
    spare_rolls = [f"spare-rolls={2 * filled}"] if rules == "maxi-yatzy" else []
    card = " ".join([*MAXI_LOWER[:filled], *spare_rolls])
    return ours.once(f"advise 235666 --quiet --rules {rules} --card '{card}'")


def against(ours: Program, earlier: Program) -> None:
    """The solve, and then each analysis with only the tables cached."""

    def compare(job: str, arguments: str, rounds: int = 7) -> None:
        now, before = in_turns(
            rounds,
            lambda: ours.median(arguments, 1, only_tables=True),
            lambda: earlier.median(arguments, 1, only_tables=True),
        )
        ratio(job, now, before.seconds / now.seconds, f"times as fast; it took {before.mebibytes:.0f} MiB")

    compare("`solve --out`", "solve --out official.table", 100)
    for rules in (*COMPARED, "slots"):
        for program in (ours, earlier):
            program.once(f"solve --rules {rules}")
    compare("`stats`", "stats")
    compare("`standings`, two cards with one box filled", STANDINGS)
    compare("`advise --why`", "advise 11666 --why")
    compare("`compare`", "compare")
    compare("`tips`", "tips")
    compare(f"`export positions`, {REQUESTS:,} rows", EXPORT)
    compare("Slots `stats`", "stats --rules slots", 3)
    compare("`advise --quick`", f"advise 11666 --quick --against {LOWER[0]}")
    compare("a target, 10 boxes open", f"expect --card '{' '.join(LOWER[:3])}' --target 300", 3)
    compare("`simulate --player win optimal`, 10,000 games", "simulate --games 10000 --player win optimal", 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default_root = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "yahtzee-benchmark"
    parser.add_argument("--peer-root", type=Path, default=default_root, help="where to install the peer")
    parser.add_argument("--quick", action="store_true", help="leave out the matches, the search and the exact goals")
    parser.add_argument("--against", type=Path, metavar="PROGRAM", help="time the solve and the analyses beside it")
    parser.add_argument("--maxi", action="store_true", help="time only the two games of Maxi Yatzy")
    parser.add_argument("--maxi-peer", type=Path, metavar="PROGRAM", help="with --maxi, a built maxiyatzy-solve")
    args = parser.parse_args()
    peer = args.peer_root.resolve() / "bin" / "yatzy-solver"
    if not peer.exists() and not args.against and not args.maxi:
        install = ["cargo", "install", "yatzy-solver-cli", "--version", "1.0.0", "--root", str(args.peer_root)]
        subprocess.run(install, check=True)
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    built = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "yahtzee"
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        # A copy cannot be rebuilt under the run.
        ours = Program(Path(shutil.copy(built, scratch)), scratch)
        print("| job | time | memory | result |\n| --- | ---: | ---: | --- |")
        if args.against:
            against(ours, Program(args.against.resolve(), scratch))
        elif args.maxi:
            maxi(ours, Program(args.maxi_peer.resolve(), scratch) if args.maxi_peer else None)
        else:
            measure(ours, Program(peer, scratch), args.quick)


if __name__ == "__main__":
    main()
