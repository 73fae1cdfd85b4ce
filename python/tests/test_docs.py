"""The examples of the manual, and the example program."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def blocks(path, language):
    return re.findall(f"^```{language}\n(.*?)^```", path.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def test_the_manual_page_prints_what_it_shows():
    page = PACKAGE.parent / "docs" / "python.md"
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.failed == 0
    assert results.attempted > 20


def test_the_readme_runs(capsys):
    exec(*blocks(PACKAGE / "README.md", "python"))
    assert re.fullmatch(r"254\.587\d+\nkeep 666\n", capsys.readouterr().out)


def test_the_example_trains_a_policy_that_loses_little():
    report = subprocess.check_output([sys.executable, PACKAGE / "examples" / "train.py"], text=True)
    assert float(re.search(r"Policy loses ([\d.]+)", report)[1]) < 5
