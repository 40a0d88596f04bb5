"""Booklets, handouts and pictures."""

import io
import pickle
import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from typer.testing import CliRunner

import deduce
from deduce.cli.app import app
from deduce.editing.editor import edit
from deduce.narration.markdown import markdown
from deduce.narration.walkthrough import Figure, Passage, Section, Walkthrough, plain
from deduce.printing import blocks, typesetter
from deduce.printing.book import book, chapter
from deduce.printing.bottlenecks import bottlenecks
from deduce.teaching.marking import scene_of

EXAMPLES = Path(__file__).parent.parent / "examples"
EASY, HARD, MASYU = (
    EXAMPLES / f"{name}.toml" for name in ("echolocation-sample", "echolocation-what-if", "masyu-sample")
)
MARKUP = '#panic("x") *a* $b$ <c> @d \\ // ] font-size="9"'


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def test_a_booklet(tmp_path):
    options = ("--paper", "Letter", "--walkthroughs", "--jobs", 1)
    done = run("book", HARD, "kurodoko/3/3/o", MASYU, EASY, "-o", pdf := tmp_path / "b.pdf", *options)
    assert (done.exit_code, "'kurodoko/3/3/o' is left out: the puzzle has more" in done.stderr) == (1, True)
    assert PdfReader(pdf).pages[0].mediabox[2:] == [612, 792]
    text = " ".join(pages(pdf))
    assert text.count("Pillars never share a side") == 1
    headings = ("First hints", "Second hints", "Third hints", "Solutions", "Walkthroughs")
    assert sorted(headings, key=text.rindex) == list(headings)
    assert text.index("Echolocation sample") < text.index("What if?")
    assert "No. 3: What if?" in text


def test_hints_are_at_the_hardest_steps_and_the_first_stage_gives_no_mark():
    edited = edit(puzzle := deduce.load(HARD), deduce.explain(puzzle))
    first, *later = hints = list(bottlenecks(edited))
    assert plain(first.where).startswith("At the start, look at ")
    assert 1 <= len(later) <= 3
    assert any(hint.step.cases for hint in later)
    assert not any(re.search("pillar|open", plain(hint.where)) for hint in hints)


def test_users_text_stays_text_on_its_way_from_a_worker_to_the_page():
    puzzle = replace(deduce.load(EASY), title=MARKUP, author=MARKUP)
    assert (
        pages(io.BytesIO(book(MARKUP, [pickle.loads(pickle.dumps(chapter(puzzle)))])))[0]
        .replace(" ", "")
        .count(MARKUP.replace(" ", ""))
        == 3
    )


def test_a_walkthrough_as_a_pdf(tmp_path):
    assert run("explain", EASY, "-o", tmp_path / "w.PDF").exit_code == 0
    assert "this is the only solution" in " ".join(pages(tmp_path / "w.PDF"))


def test_one_picture(tmp_path):
    for name, *options in (["p.svg"], ["s.svg", "--solution"], ["s.png", "--solution"]):
        assert run("draw", EASY, "-o", tmp_path / name, *options).exit_code == 0
    blank, solved = (list(ElementTree.parse(tmp_path / name).iter()) for name in ("p.svg", "s.svg"))
    assert len(solved) > len(blank)
    assert (tmp_path / "s.png").read_bytes().startswith(b"\x89PNG")
    done = run("draw", "kurodoko/3/3/o", "--solution", "-o", tmp_path / "s.svg")
    assert (done.exit_code, "more than one solution" in done.stderr) == (1, True)


def test_a_large_grid_comes_in_pieces_that_can_be_read():
    figure = Figure(scene_of(deduce.Puzzle("kurodoko", 45, 60, {"r1c1": "5"})), "The puzzle.")
    pieces = blocks.pictures(figure)
    assert len(pieces) > 1
    assert all(round(piece["type"], 3) >= 7 and piece["width"] <= blocks.WIDTH + 0.01 for piece in pieces)
    post = markdown(Walkthrough("", "", Section("", (Passage(figures=(figure,)),)), (), ()), "w")
    assert post.text.count("columns") == len(pieces)


@pytest.mark.parametrize(
    ("command", "name", "says"),
    [
        ("explain", "w.docx", ".html, .json or .pdf"),
        ("explain", "w.png", "deduce draw"),
        ("draw", "w.jpg", ".svg or .png"),
        ("book", "w.txt", ".pdf"),
        ("explain", "w.pdf", "pip install"),
        ("draw", "w.png", "pip install"),
        ("book", "w.pdf", "pip install"),
    ],
)
def test_what_cannot_be_written_is_refused_before_the_solve(tmp_path, monkeypatch, command, name, says):
    monkeypatch.setattr(typesetter, "find_spec", lambda name: None)
    monkeypatch.setattr("deduce.engine.solver.Solver.solve", None)
    assert says in str(run(command, EASY, "-o", tmp_path / name).exception)
    assert list(tmp_path.iterdir()) == []
