"""With guidance off, the patched E is stock E."""

import pytest

from e_patches import requirements
from e_patches.build import build
from tests.support import EASY, ENDLESS, EXAMPLES, NON_THEOREM, run_e

STEADY = ["--detsort-rw", "--detsort-new", "--processed-clauses-limit=150", "--proof-object"]
SEARCH = ("Processed clauses", "Generated clauses", "Paramodulations", "Total rewrite steps")


@pytest.mark.parametrize("strategy", [["--auto"], ["-tLPO4", "--split-clauses=7"], []])
@pytest.mark.parametrize("problem", [*sorted(EXAMPLES.glob("*.p"))[::2], ENDLESS, NON_THEOREM])
def test_it_searches_and_answers_as_stock(problem, strategy):
    file, text = ("-", problem) if isinstance(problem, str) else (problem, None)
    ours = run_e(*STEADY, *strategy, file, text=text)
    stock = run_e(*STEADY, *strategy, file, text=text, binary=build("stock"))
    assert (ours.code, ours.status) == (stock.code, stock.status)
    assert [ours.statistics[key] for key in SEARCH] == [stock.statistics[key] for key in SEARCH]
    assert ours.output.partition("# Parsed")[0] == stock.output.partition("# Parsed")[0]
    assert ours.statistics.keys() == stock.statistics.keys()


def test_the_sieve_finds_the_subsumptions_that_the_trie_does():
    for problem in EXAMPLES.glob("*.p"):
        ours, trie = (run_e(*STEADY, *extra, problem) for extra in (["--repeatable"], []))
        assert "subsumed" in trie.output
        assert [line for line in ours.output.splitlines() if "subsumed " in line] == [
            line for line in trie.output.splitlines() if "subsumed " in line
        ]


def test_a_printed_strategy_can_be_parsed(tmp_path):
    printed = run_e("--auto", "--print-strategy", EASY).output
    (tmp_path / "strategy").write_text(printed)
    assert run_e(f"--parse-strategy={tmp_path / 'strategy'}", EASY).status == "Theorem"


def test_a_missing_compiler_is_named_with_its_remedy(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(requirements.BuildError, match=r"gcc.*apt-get install gcc .*libzmq3-dev"):
        requirements.check_requirements()
