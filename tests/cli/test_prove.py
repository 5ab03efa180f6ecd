import pytest

from tests.support import EASY, ENDLESS, EXAMPLES, LATE_NUMERAL, NON_THEOREM, TRIVIAL, run_lemmata


def test_it_prints_the_status_and_a_proof_that_checks(tmp_path):
    run = run_lemmata("prove", EASY, "--cores", 2)
    assert (run.status, run.code, run.errors) == ("Theorem", 0, "")
    (tmp_path / "proof").write_text(run.output)
    assert run_lemmata("check", EASY, tmp_path / "proof").code == 0


@pytest.mark.parametrize(
    ("problem", "status", "code"),
    [
        (NON_THEOREM, "CounterSatisfiable", 1),
        ("cnf(a, axiom, p). cnf(b, axiom, ~p).", "Unsatisfiable", 0),
        ("fof(a, axiom, in(0,n) & in(n,1)). fof(g, conjecture, ?[X]: in(X,1)).", "Theorem", 0),
        (LATE_NUMERAL, "Theorem", 0),
        ("fof(g, conjecture, 1 != 2).", "Theorem", 0),
        ("tff(g, conjecture, ?[X: $int]: X != 2 | 1 != 2).", "Theorem", 0),
        ("C fof(t, axiom, p).\n- fof(z, axiom, q).\n+ fof(a, axiom, p).\n", "Theorem", 0),
        (ENDLESS, "ResourceOut", 9),
    ],
)
def test_standard_input(problem, status, code):
    run = run_lemmata("prove", "--time-limit", 0.4, text=problem)
    assert (run.status, run.code) == (status, code)


def test_ill_typed_arithmetic_is_an_error_and_not_read_as_constants():
    problem = "tff(t, type, p: $i > $o). tff(g, conjecture, p(1) | 1 != 2)."
    run = run_lemmata("prove", text=problem)
    assert run.status is None
    assert run.code in (3, 4)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_as_people_save_it(tmp_path, line_end):
    library = tmp_path / "my library"
    (library / "Problems/SET").mkdir(parents=True)
    (library / "Axioms").mkdir()

    def save(path, text):
        path.write_bytes(f"\ufeff% Gödel, 100%\n{text}".replace("\n", line_end).encode())

    save(library / "Axioms/sets.ax", (EXAMPLES / "Axioms/sets.ax").read_text())
    save(library / "Problems/SET/a b.p", EASY.read_text().replace("union_commutes", "'a-b c'"))
    assert run_lemmata("prove", library / "Problems/SET/a b.p").status == "Theorem"


def test_a_syntax_error_names_the_file_and_line(tmp_path):
    (tmp_path / "bad.p").write_text(TRIVIAL + "fof(c, axiom, p(c) &).\n")
    run = run_lemmata("prove", tmp_path / "bad.p")
    assert (run.code, run.output, len(run.errors.splitlines())) == (3, "", 1)
    assert "bad.p:3:" in run.errors


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["missing.p"], 6, "missing.p"),
        ([EASY, "--model", "missing.model"], 6, "missing.model"),
        ([EASY, "--time-limit", "-1"], 5, "--time-limit"),
    ],
)
def test_mistakes_are_named(arguments, code, cause):
    run = run_lemmata("prove", *arguments)
    assert run.code == code
    assert cause in run.errors
