"""The workbook of `dealer --xlsx`, against NumPy: as saved, and as LibreOffice calculates it."""

import shutil
import subprocess
import zipfile

import numpy as np
import openpyxl
import pytest
from openpyxl.formula.translate import Translator

from support.commands import blackjack

SHEET = "Blackjack Sims"
BLOCKS = ("P8:Y1007", "Z8:AH1007", "AI8:AQ1007", "AR8:AZ1007", "BA8:BA1007", "BB8:BB1007")


def cells(sheet, area):
    return np.array([[cell.value for cell in row] for row in sheet[area]], dtype=object)


def by_numpy(sheet, hit_soft_17):
    faces = {"J": 10, "Q": 10, "K": 10, "A": 1}
    values = np.array([[faces.get(card, card) for card in row] for row in cells(sheet, "F8:O1007")])
    sums = values.cumsum(axis=1)[:, 1:]
    soft = ((values == 1).cumsum(axis=1)[:, 1:] > 0) & (sums <= 11)
    totals = sums + 10 * soft
    stop = ((totals >= 17) & ~(hit_soft_17 & soft & (totals == 17))).argmax(axis=1)[:, None]
    return (
        values,
        sums,
        totals,
        totals * (np.arange(9) <= stop),
        np.take_along_axis(totals, stop, 1),
        stop + 2,
    )


def assert_as_numpy(path, hit_soft_17=False):
    sheet = openpyxl.load_workbook(path, data_only=True)[SHEET]
    stages = by_numpy(sheet, hit_soft_17)
    for area, stage in zip(BLOCKS, stages, strict=True):
        assert np.array_equal(cells(sheet, area), stage), area
    tables = [dict(cells(sheet, area)) for area in ("BE8:BF17", "BE21:BF29")]
    for table, results, outcomes in zip(tables, stages[-2:], (range(17, 27), range(2, 11)), strict=True):
        assert table == pytest.approx({outcome: np.mean(results == outcome) for outcome in outcomes})
    return tables


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("workbook") / "new folder" / "dealer.xlsx"
    return path, blackjack("dealer --seed 11 --json --xlsx", path).json


def test_saved_results_are_numpys_and_the_commands(saved):
    path, printed = saved
    for table, shares in zip(assert_as_numpy(path), printed["simulated"].values(), strict=True):
        assert {str(outcome): share for outcome, share in table.items()} == shares


def test_saved_results_follow_the_rules_and_not_the_number_of_trials(tmp_path):
    blackjack("dealer --seed 1 --decks 6 --hit-soft-17 --trials 5 --json --xlsx", tmp_path / "six.xlsx")
    assert_as_numpy(tmp_path / "six.xlsx", hit_soft_17=True)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice (soffice) is not installed")
def test_libreoffice_calculates_what_numpy_does(saved, tmp_path):
    # Saving through openpyxl drops every stored result, so LibreOffice has to work them all out.
    book = openpyxl.load_workbook(saved[0])
    book.save(tmp_path / "stands.xlsx")
    assert (
        openpyxl.load_workbook(tmp_path / "stands.xlsx", data_only=True, read_only=True)[SHEET]["BA8"].value
        is None
    )
    book["Aux"]["B7"] = 1
    book[SHEET]["F8"], book[SHEET]["G8"] = "A", 6
    book.save(tmp_path / "hits.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "done"]
    subprocess.run(
        [*command, "stands.xlsx", "hits.xlsx"], cwd=tmp_path, check=True, capture_output=True, timeout=300
    )
    stands = assert_as_numpy(tmp_path / "done" / "stands.xlsx")
    assert assert_as_numpy(tmp_path / "done" / "hits.xlsx", hit_soft_17=True) != stands


def test_one_formula_fills_each_block_and_charts_are_titled_from_cells(saved):
    book = openpyxl.load_workbook(saved[0])
    for area in BLOCKS:
        rows = book[SHEET][area]
        first = Translator(rows[0][0].value, rows[0][0].coordinate)
        assert all(cell.value == first.translate_formula(cell.coordinate) for row in rows for cell in row)
    assert book.sheetnames == [SHEET, "Aux", "Final total", "Number of cards"] and len(book.chartsheets) == 2
    assert book["Aux"]["B3"].value == 11
    with zipfile.ZipFile(saved[0]) as parts:
        assert b"Aux!$B$12" in parts.read("xl/charts/chart1.xml")
        assert b"Aux!$B$13" in parts.read("xl/charts/chart2.xml")


def test_blank_keeps_the_cards_and_holds_no_answer(saved, tmp_path):
    blackjack("dealer --seed 11 --blank --json --xlsx", tmp_path / "blank.xlsx")
    blank, full = (openpyxl.load_workbook(path)[SHEET] for path in (tmp_path / "blank.xlsx", saved[0]))
    assert np.array_equal(cells(blank, "A8:O1007"), cells(full, "A8:O1007"))
    assert set(cells(blank, "P8:BG1007").flat) == {None}
