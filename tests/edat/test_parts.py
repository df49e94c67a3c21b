"""Titles, and which wordings are given a meaning."""

import pytest
from edat.houses import pair, save

from jiedu.edat.grounding.focus import Foci
from jiedu.edat.grounding.scene import Scene
from jiedu.edat.grounding.title import title_of
from jiedu.edat.style.meaning import Meanings
from jiedu.edat.style.wording import wording
from jiedu.facts import subjects
from jiedu.tables import read_tables


@pytest.mark.parametrize(
    ("title", "subject", "when"),
    [
        ("Sales of kites in Elbonia from 2011 to 2019 (in million euros)", "Sales of kites in Elbonia", ""),
        (
            "Number of kite shops in Elbonia as of June 2020, by town*",
            "Number of kite shops in Elbonia",
            "June 2020",
        ),
        ("Kite users from 2017 to 2019 with a forecast until 2025", "Kite users", ""),
        ("Kite exports from 2nd quarter 2015 to 3rd quarter 2020", "Kite exports", ""),
        ("Kite prices in 2007 and 2015", "Kite prices", ""),
        ("Survivors of the 2004 kite festival, 2010-2019", "", ""),
        ("Kite sales during the 2018 windy season", "", ""),
        ("Do you own a kite?", "", ""),
    ],
)
def test_a_titles_subject_is_all_of_it_but_the_time(title, subject, when):
    found = title_of(title, has_unit=True)
    assert (found.subject, found.when) == (subject, when)


def test_a_titles_bracket_stays_unless_the_figures_print_it():
    assert title_of("Kite accidents in 2019 (per 1,000 flyers)", True).note == " (per 1,000 flyers)"
    assert title_of("Kite sales in 2019 (in million euros)", False).note == " (in million euros)"
    assert title_of("Kite sales in 2019 (in million euros)", True).note == ""


def meaning(text):
    return Meanings(wording("en" if text.isascii() and " " in text else "zh"), {}).clause(text, True, "last")


@pytest.mark.parametrize(
    "text",
    [
        "{value} of adults went online daily",  # Words of another table.
        "{label} grew by {value}",  # True only where the value is itself a growth rate.
        "{label} was {value} in the previous year",  # The value is this year's.
        "{label} was {before}",  # Nothing says that it is last year's.
        "{label} was {change}",  # Nor which way it went.
        "{label} accounted for {value}",
        "{label}占比为{value}",
        "{label}增长{value}",
        "产品结构不断优化",
    ],
)
def test_a_wording_that_could_mislead_has_no_meaning(text):
    assert meaning(text) is None


def test_words_bring_their_conditions():
    clause = meaning("{label}同比大幅下降{change}")
    assert clause.text == "{label}同比大幅{move:增长/下降}{change}"
    assert {"last.year", "last.over20", "said:period", "said:entity"} <= clause.needs
    assert "said:label" in clause.says - clause.needs


def test_a_bound_is_left_out_since_the_figure_itself_is_printed():
    assert meaning("{label} was more than {value}").text == "{label} was {value}"


def traits(tmp_path, rows, years):
    """Of a table's last figure."""
    (table,) = read_tables(save(tmp_path / "one.jsonl", [pair("", rows, unit=None, years=years)]))
    scene = Scene(subjects(table)[0], None)
    return Foci(scene)[len(scene.figures)].traits


def test_year_after_year_needs_every_year(tmp_path):
    assert "steady" in traits(tmp_path, {"Kites": [1, 2, 3]}, (2011, 2012, 2013))
    assert "steady" not in traits(tmp_path, {"Kites": [1, 2, 3]}, (2011, 2012, 2014))
    assert "steady" not in traits(tmp_path, {"Kites": [1, 2, 3]}, ("2011Q1", "2011Q2", "2011Q3"))


def test_a_period_yet_to_come_is_never_in_the_past_tense(tmp_path):
    assert traits(tmp_path, {"Kites": [1, 2, 3]}, (2010, 2020, 2100)) & {"actual", "estimate"} == {"estimate"}


def test_a_lone_asterisk_may_be_any_footnote(tmp_path):
    assert not traits(tmp_path, {"Kites": [1, 2, 3]}, (2010, 2011, "2012*")) & {"actual", "estimate"}


def test_a_place_in_a_ranking_neither_rises_nor_peaks(tmp_path):
    years = (2010, 2011, 2012)
    assert {"last.move", "peak"} <= traits(tmp_path, {"Kites": [17, 18, 19]}, years)
    assert not {"last.move", "peak"} & traits(tmp_path, {"World ranking": [17, 18, 19]}, years)
