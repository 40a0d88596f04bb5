"""What the narrator tells, and what it may leave out."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

import deduce
from deduce import catalogue
from deduce.core.trace import Case, Fact, Step
from deduce.drawing.scene import narrowed
from deduce.narration.brevity import familiar
from deduce.narration.dependence import rests_on
from deduce.narration.markdown import markdown
from deduce.narration.narrator import narrate
from deduce.narration.outline import is_upkeep, worth_telling
from deduce.narration.text import text
from deduce.narration.walkthrough import plain

EXAMPLES = Path(__file__).parent.parent / "examples"
SAMPLES = sorted(path.stem.removesuffix("-sample") for path in EXAMPLES.glob("*-sample.toml"))


@cache
def sample(genre, without=()):
    return deduce.explain(deduce.load(EXAMPLES / f"{genre}-sample.toml"), without=without)


def passages(walkthrough):
    return [passage for phase in walkthrough.phases for passage in phase.passages]


def words(trace, **options):
    return " ".join(text(narrate(trace, **options)).plain.split())


def step(premises=(), conclusions=(), technique="rule", cases=(), because="It must be"):
    premises, conclusions = (tuple(Fact(*fact) for fact in facts) for facts in (premises, conclusions))
    return Step(technique, 1, because + ".", because, (), premises, conclusions, cases)


def scripted(genre, steps, status="stuck"):
    """A sample puzzle with steps of the test's own."""
    entry = {"tier": 1, "summary": "A summary.", "bookkeeping": False}
    used = {inner.technique: {**entry, "title": inner.technique} for outer in steps for inner in outer.walk()}
    return replace(sample(genre), steps=tuple(steps), techniques=used, status=status, solution=None, worked=None)


def but(*digits):
    return tuple(digit for digit in range(1, 10) if digit not in digits)


@pytest.mark.parametrize("genre", SAMPLES)
def test_brevity_drops_no_link_of_a_proof(genre):
    trace = sample(genre)
    kept = worth_telling(trace)
    known = {}
    for one in kept.values():
        assert all(set(known[at]) <= set(values) for at, values in one.premises), one.text
        known = narrowed(known, one.conclusions)
    told = [number for passage in passages(narrate(trace)) for number in passage.steps]
    assert told == [number for number, one in kept.items() if not is_upkeep(one, trace.techniques)]
    settled = {"-".join(pair) for pair in trace.solution.get("loop", ())} | set(trace.solution.get("shaded", ()))
    assert all(len(known[at]) == 1 for at in settled)


@pytest.mark.parametrize("genre", SAMPLES)
def test_full_detail_gives_every_step_on_its_own(genre):
    trace = sample(genre)
    told = [passage for passage in passages(narrate(trace, "full")) if passage.steps]
    assert [passage.steps for passage in told] == [(number,) for number in range(1, len(trace.steps) + 1)]
    assert all(one.cases or one.because[-20:] in plain(it.prose) for one, it in zip(trace.steps, told, strict=True))


@pytest.mark.parametrize("genre", SAMPLES)
def test_the_text_fits_80_columns_and_every_technique_can_be_looked_up(genre):
    walkthrough = narrate(sample(genre))
    assert max(map(len, text(walkthrough).plain.splitlines())) <= 80
    spans = [span for passage in passages(walkthrough) for span in passage.prose if span.role == "technique"]
    assert spans
    assert {catalogue.lesson_named(span.text).name for span in spans} <= set(sample(genre).techniques)


def test_each_scene_shows_the_marks_made_so_far_and_no_more():
    trace = sample("echolocation")
    known = dict(trace.puzzle["givens"])
    for passage in passages(narrate(trace, "full")):
        for number in passage.steps:
            known = narrowed(known, trace.steps[number - 1].conclusions)
            assert {at: list(values) for at, values in passage.scene.marks.items()} == {
                at: list(values) for at, values in known.items()
            }


def test_the_sample_is_short_and_has_the_parts_of_a_post():
    post = markdown(narrate(sample("echolocation")), "sample").text
    assert len(post.split()) < 700
    assert re.search(r"The rules.*\d \+ \d \+ \d \+ \d \+ 1 = \d.*The break-in\n\nStart with the \d in", post, re.S)
    assert re.search(r"## The solution.*## Techniques used", post, re.S)
    assert "shaded" not in post


def test_a_technique_is_explained_once():
    steps = [step(conclusions=[(cell, ("open",))])._replace(tier=2) for cell in ("r1c1", "r1c3", "r2c2")]
    assert words(scripted("echolocation", steps)).count("a summary") == 1


def arguments(because, tier, count):
    """One technique used on the sample's 8, over and over."""
    one = step(premises=[("r1c2", ("open",))], conclusions=[("r1c1", ("open",))], because=because)
    return words(scripted("echolocation", [one._replace(tier=tier, clues=("r3c3",))] * count))


@pytest.mark.parametrize(
    ("because", "short"),
    [
        ("The 8 in r3c3 is complete: it sees 7 more", "The 8 is complete, so"),
        ("The 8 in r3c3 sees 7 more. It needs 1 below", "The 8 needs 1 below, so"),
    ],
)
def test_an_easy_argument_is_cut_to_its_gist_once_it_has_been_shown(because, short):
    said = arguments(because, tier=2, count=5)
    assert said.count("sees 7 more") == 2
    assert short in said


def test_a_hard_argument_gives_way_to_its_name_only_if_the_text_runs_too_long():
    because = "If r1c1 were a pillar, the 8 in r3c3 would " + "really " * 50 + "fail"
    assert arguments(because, tier=4, count=10).count("fail") == 10
    squeezed = arguments(because, tier=4, count=40)
    assert 0 < squeezed.count("fail") < 10
    assert "The 8 in r3c3 shows that r1c1 is open (rule)." in squeezed


def test_a_clue_loses_its_place_only_where_no_other_can_be_meant():
    assert familiar("The 5 in r1c2 sees the 8 in r3c3. The 8 in r3c3 is full", "").endswith("The 8 is full")
    twins = "The 5 in r1c2 sees the 5 in r2c1. The 5 in r1c2 is full"
    assert familiar(twins, "") == twins
    assert familiar("The 5 in r1c2 is full", "The 5 in r2c1 is full") == "The 5 in r1c2 is full"


def test_a_what_ifs_own_text_names_the_rule_that_breaks():
    trace = deduce.explain(
        deduce.load(EXAMPLES / "echolocation-hard.toml"),
        without=["clashing-clues"],
    )
    what_ifs = [one for one in trace.steps if one.technique == "what-if"]
    assert what_ifs
    assert all(one.cases[0].steps[-1].because[1:] in one.text for one in what_ifs)


def test_a_corridor_is_one_sentence():
    segments = [f"r1c{col}-r1c{col + 1}" for col in range(1, 7)]
    steps = [step([(last, ("line",))], [(this, ("line",))]) for last, this in pairwise(segments)]
    assert "Then r1c3-r1c4-r1c5-r1c6-r1c7 is a line (rule)." in words(scripted("masyu", steps))


def test_a_removal_is_told_only_if_something_rests_on_that_very_digit():
    steps = [
        step(conclusions=[("r1c1", but(3))], because="Idle"),
        step(conclusions=[("r1c1", but(5)), ("r9c9", but(5))], because="Needed"),
        step([("r1c1", but(5))], [("r1c2", (5,))]),
    ]
    assert rests_on(steps, ["r1c2"]) == {2: steps[1]._replace(conclusions=steps[1].conclusions[:1]), 3: steps[2]}
    trace = replace(scripted("sudoku", steps, "solved"), solution=sample("sudoku").solution)
    assert "Needed, so r1c1 is not 5" in words(trace)
    assert "Idle" not in words(trace)
    assert "Idle" in words(trace, detail="full")


def test_a_written_digit_rests_on_its_writing_and_on_every_removal_before_it():
    removals = [step(conclusions=[("r1c1", but(*digits))]) for digits in ((1, 2, 3, 4), (5, 6, 7, 8))]
    steps = [*removals, step([("r1c1", (9,))], [("r1c1", (9,))]), step([("r1c1", (9,))], [("r1c2", but(9))])]
    assert list(rests_on(steps, ["r1c2"])) == [1, 2, 3, 4]


def what_if(inner):
    case = Case((Fact("r1c1", ("shaded",)),), (*inner, step(because="A rule would break")))
    return step(conclusions=[("r1c1", ("open",))], technique="what-if", cases=(case,))


def test_a_what_if_is_assumption_chain_breach_and_conclusion():
    trace = scripted("echolocation", [what_if([step(conclusions=[("r2c2", ("open",))])])])
    assert re.search(
        r"Suppose that r1c1 were a pillar\. - It must be, so r2c2 would be open \(rule\)\. - A rule would break\. "
        r"That is impossible, so r1c1 is open\.",
        words(trace),
    )
    (figure,) = passages(narrate(trace))[0].figures
    assert dict(figure.scene.supposed) == {"r1c1": ("shaded",), "r2c2": ("open",)}
    assert "r1c1" not in figure.scene.marks


def test_a_long_or_nested_what_if_is_called_that():
    link = step(conclusions=[("r2c2", ("open",))])
    assert "a long what-if of 10 steps" in words(scripted("echolocation", [what_if([link] * 9)]))
    nested = scripted("echolocation", [what_if([what_if([link])])])
    assert "a nested what-if of 4 steps" in words(nested)
    assert re.search(r"\n- .*\n  - Suppose.*\n    - It must be, so r2c2.*\n    - ", markdown(narrate(nested)).text)


def test_a_contradiction_that_logic_did_not_reach_is_owned_up_to():
    said = words(replace(scripted("echolocation", [], "contradiction"), conflict=("r1c2", "r3c3")))
    assert "a search shows that the puzzle has no solution" in said
    assert "cannot all hold: the 5 in r1c2 and the 8 in r3c3" in said
    assert "!8!" in said
    assert "search" not in words(scripted("echolocation", [step()], "contradiction"))


def test_letters_left_open_are_named():
    trace = sample("diamonds")
    cipher = dict(zip("ABCDEFIJ", range(8), strict=True))
    assert "G and H are left open" in words(replace(trace, solution={**trace.solution, "cipher": cipher}))


def test_a_wide_hybrid_ends_with_the_code_of_column_12():
    trace = sample("diamonds")
    solution = {**trace.solution, "cells": [[1] * 11 + [digit] for digit in (0, 4, 2, 0, 0, 9)]}
    assert words(replace(trace, puzzle={**trace.puzzle, "cols": 12}, solution=solution)).endswith(": S42SS9")
    assert "solution code" not in words(trace)


def test_a_large_grid_gets_close_ups_and_text_in_proportion():
    def corridor(cols):
        steps = [step(conclusions=[(f"r{row}c{col}", ("open",))]) for col in range(1, cols + 1) for row in range(1, 32)]
        trace = scripted("echolocation", [one._replace(tier=3) for one in steps])
        return narrate(replace(trace, puzzle={**trace.puzzle, "rows": 31, "cols": cols}))

    small, large = corridor(15), corridor(45)
    assert all(figure.scene.window for passage in passages(large) for figure in passage.figures)
    assert len(text(large).plain) < 3.3 * len(text(small).plain)


def test_other_peoples_words_stay_text():
    trace = sample("echolocation")
    title = "<script>[bold]*x* \x1b[31m\nnext"
    walkthrough = narrate(replace(trace, puzzle={**trace.puzzle, "title": title, "notes": ["![a](b)\x07"]}))
    assert text(walkthrough).plain.startswith("<script>[bold]*x* [31m next\n")
    assert "Note: ![a](b)\n" in text(walkthrough).plain
    post = markdown(walkthrough).text
    assert post.startswith("# &lt;script&gt;\\[bold\\]\\*x\\* \\[31m next\n")
    assert "Note: !\\[a\\](b)\n" in post


def test_a_last_candidate_is_not_written_in_again_after_the_sentence_that_left_it():
    trace = sample("diamonds")
    told = [part for passage in passages(narrate(trace)) for part in passage.parts or (passage,)]
    settling = [part for part in told if re.search(r"leaving only \d(?![,\d]| or)", plain(part.prose))]
    merged = [part for part in settling if trace.steps[part.steps[-1] - 1].technique == "naked-single"]
    assert merged
    assert not any("naked single" in plain(part.prose) for part in merged)
