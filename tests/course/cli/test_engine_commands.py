"""`dealer`, `edge` and `compare`, and bad input to any command."""

import os
import select
import signal
import subprocess
import sys

import pandas as pd
import pytest
from matplotlib.image import imread

from blackjack_course.engine import dealer_odds, house_edge, simulate, simulate_bankrolls
from blackjack_course.game import Rules, named_chart, write_chart
from support.commands import blackjack


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_dealer_json_has_exact_and_simulated_figures_and_leaves_no_files():
    found = blackjack("dealer --seed 3 --trials 50,000 --json").json
    odds = dealer_odds(Rules(decks=1))
    assert found["exact"]["total"] == {str(total): odds.total[total] for total in range(17, 27)}
    assert list(found["exact"]["cards"]) == [str(cards) for cards in range(2, 11)]
    for name, exact in found["exact"].items():
        assert found["simulated"][name] == pytest.approx(exact, abs=0.01)
        assert sum(found["simulated"][name].values()) == pytest.approx(1)
    assert found == blackjack("dealer --seed 3 --trials 5e4 --json").json
    assert not os.listdir()


def test_dealer_prints_percentages_and_saves_two_charts(tmp_path):
    done = blackjack("dealer --seed 1")
    share = blackjack("dealer --seed 1 --json").json["simulated"]["total"]["20"]
    assert ["20", f"{share:.1%}", "17.6%"] in [line.split() for line in done.out.splitlines()]
    for name in ("dealer_final_total.png", "dealer_number_of_cards.png"):
        assert name in done.out and imread(tmp_path / "blackjack-results" / name).std() > 0.05


def test_edge_is_exact_only_until_rounds_are_asked_for():
    assert blackjack("edge --strategy optimal --json").json == {"house_edge": house_edge("optimal")}
    assert "3.3407%, so the player loses $3.34" in blackjack("edge --strategy basic").out
    assert "the player wins" in blackjack("edge --strategy textbook --payout 2:1").out


def test_every_flag_of_edge_reaches_the_engine():
    write_chart(named_chart("advisor"), "mine.csv")
    done = blackjack(
        "edge --strategy mine.csv --split --decks 2 --hit-soft-17 --payout 6:5 --no-double-after-split "
        "--max-hands 3 --surrender --penetration 0.6 --rounds 2e5 --seed 4 --threads 2 --seats 3 "
        "--others mimic --slip-rate 0.1 --switch-to textbook --switch-after 50,000 --json"
    )
    rules = Rules(
        decks=2,
        hit_soft_17=True,
        payout=1.2,
        double_after_split=False,
        max_hands=3,
        surrender=True,
        penetration=0.6,
    )
    table = {"seats": 3, "others": "mimic", "slip_rate": 0.1, "switch_to": "textbook", "switch_after": 50_000}
    run = simulate("advisor", rules, split=True, rounds=200_000, seed=4, **table)
    found = done.json["simulated"]
    assert found.pop("seconds") > 0 and not done.err
    assert found == {name: getattr(run, name) for name in found} and len(found) == 7
    assert done.json["house_edge"] == house_edge("advisor", rules, split=True)


def test_edge_with_money():
    line = (
        "edge --strategy basic --betting martingale --bankroll 50 --table-limit 16 --players 300 --rounds 200"
    )
    run = simulate_bankrolls(
        "basic", betting="martingale", bankroll=50, table_limit=16, players=300, rounds=200, seed=2
    )
    found = blackjack(f"{line} --seed 2 --json").json
    assert (found["bankrolls"]["ruin"], found["simulated"]["house_edge"]) == (run.ruin, run.house_edge)
    assert f"{run.ruin:.1%} were ruined" in blackjack(f"{line} --seed 2").out


def test_edge_by_count_divides_up_the_same_rounds():
    line = (
        "edge --strategy basic --penetration 0.8 --rounds 1e5 --by-count --seats 2 --slip-rate 0.2 --seed 1"
    )
    found = blackjack(f"{line} --json").json
    lost = sum(count["rounds"] * count["house_edge"] for count in found["true_counts"].values())
    assert lost / 1e5 == pytest.approx(found["simulated"]["house_edge"])
    assert "True count" in blackjack(line).out


def test_one_round_has_no_standard_error():
    assert blackjack("edge --strategy basic --rounds 1 --json").json["simulated"]["standard_error"] is None


@pytest.mark.sweep
@pytest.mark.parametrize("split", [False, True])
def test_compare_writes_its_table_and_charts(tmp_path, split):
    done = blackjack("compare --rounds 20000 --seed 1" + " --split" * split)
    folder = tmp_path / "blackjack-results"
    table = pd.read_csv(folder / "simulation_results_detailed.csv")
    assert " ".join(table.columns[:10]) == (
        "strategy decks rounds wins losses ties house_edge standard_error exact_house_edge player_4"
    )
    assert len(table) == 15 and (table[["wins", "losses", "ties"]].sum(axis=1) == 20_000).all()
    assert table["exact_house_edge"][14] == pytest.approx(
        house_edge("conservative", Rules(decks=8), split=split)
    )
    pictures = [f"{name}_strategy_results.png" for name in ("basic", "aggressive", "conservative")]
    for name in (*pictures, "house_edge_comparison.png", "outcome_shares.png"):
        assert name in done.out and imread(folder / name).std() > 0.05
    assert len(list(folder.iterdir())) == 6


def test_compare_keeps_a_file_name_as_text():
    name = "=[b]$_{1,2$"
    write_chart(named_chart("mimic"), f"{name}.csv")
    done = blackjack(f"compare --strategy {name}.csv --strategy basic,mimic --decks 2 --rounds 1 --out a/b")
    assert name in done.out and os.path.exists(f"a/b/{name}_strategy_results.png")
    assert list(pd.read_csv("a/b/simulation_results_detailed.csv")["strategy"]) == [
        f"'{name}",
        "basic",
        "mimic",
    ]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("advise", "input ended"),
        ("advise --total 22 --dealer 5", "--total '22'"),
        ("advise --total 12 --dealer 1", "--dealer '1'"),
        ("advise --total 12 --dealer 5 --decks 2", "--cards"),
        ("advise --total 12 --cards 5,7 --dealer 5", "only one"),
        ("advise --cards A,X --dealer 5", "'X'"),
        ("advise --cards K,Q,5 --dealer 5", "bust"),
        ("advise --cards A --dealer 5", "two cards"),
        ("dealer --trials 0", "--trials"),
        ("dealer --trials 1e999999999", "--trials"),
        ("dealer --decks 0", "--decks"),
        ("dealer --seed -1", "--seed"),
        ("dealer --blank", "--xlsx"),
        ("dealer --xlsx taken", ".xlsx"),
        ("dealer --xlsx taken/book.xlsx --json", "--xlsx"),
        ("dealer --out taken", "--out"),
        ("edge", "--strategy"),
        ("edge --strategy basik", "basic"),
        ("edge --strategy missing.csv", "missing.csv"),
        ("edge --strategy optimal --rounds 10", "textbook"),
        ("edge --strategy basic --decks 17", "--decks"),
        ("edge --strategy basic --decks six", "--decks"),
        ("edge --strategy basic --payout 3:0", "--payout"),
        ("edge --strategy basic --penetration 75", "--penetration"),
        *(
            (f"edge --strategy basic --rounds {text}", "--rounds")
            for text in ("0", "1,5", "2.5", "nan", "inf", "x")
        ),
        ("edge --strategy basic --seats 3", "--rounds"),
        ("edge --strategy basic --rounds 9 --seats 8", "--seats"),
        ("edge --strategy basic --rounds 9 --betting count", "--penetration"),
        ("edge --strategy basic --rounds 9 --penetration 0.5 --by-count --bankroll 5", "--bankroll"),
        ("compare --decks 1,x", "--decks"),
        ("compare --strategy optimal", "textbook"),
        ("compare --out taken", "--out"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(tmp_path, line, named):
    (tmp_path / "taken").write_text("mine")
    done = blackjack(line)
    assert done.status != 0 and done.err.count("\n") == 1 and named in done.err
    assert os.listdir() == ["taken"] and (tmp_path / "taken").read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_long_run_shows_progress_on_a_terminal_and_stops_on_ctrl_c():
    screen, terminal = os.openpty()
    # A test run in the background inherits a Ctrl-C that is ignored.
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from blackjack_course.cli.main import main; main()"
    )
    command = [sys.executable, "-c", code, *["edge", "--strategy", "basic", "--rounds", "1e12", "--json"]]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    ) as run:
        try:
            shown = b""
            while b"Dealing" not in shown:
                assert select.select([screen], [], [], 120)[0], shown
                shown += os.read(screen, 4096)
            run.send_signal(signal.SIGINT)
            assert run.communicate(timeout=120)[0] == b""
        finally:
            run.kill()
            os.close(screen)
            os.close(terminal)
    assert run.returncode == 130
