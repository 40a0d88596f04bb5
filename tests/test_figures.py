"""A walkthrough's figures: what they leave out, their key, and whether they can be read."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from xml.etree import ElementTree

import pytest

import deduce
from deduce.core.trace import Case, Fact, Step
from deduce.drawing.framing import PHONE, PRINT
from deduce.drawing.inks import INKS
from deduce.drawing.key import key, key_svg
from deduce.drawing.scene import opening
from deduce.drawing.svg import Artist, svg
from deduce.drawing.terminal import draw
from deduce.narration.figures import case_figure, close_up, pared, tiles
from deduce.narration.sheet import Sheet
from deduce.puzzles import library
from deduce.teaching.marking import scene_of

DIAMONDS, LARGE = (scene_of(library.examples()[f"diamonds-{size}"]) for size in ("sample", "12x12"))
DIGITS = tuple(range(1, 10))


def step(premises=(), conclusions=(), clues=()):
    facts = (tuple(Fact(*fact) for fact in dict(group).items()) for group in (premises, conclusions))
    return Step("", 1, "", "", clues, *facts)


@cache
def scenes_of(example):
    """Each step of a solve, and the end of each case."""
    trace = deduce.explain(library.examples()[example])
    sheet, scenes = Sheet(opening(trace.puzzle)), []
    for made in trace.steps:
        for case in made.cases:
            overlay = sheet.suppose(case.assume)
            scenes += [overlay.show([inner]) for inner in case.steps]
            scenes.append(case_figure(overlay.scene(), case, "").scene)
        scenes.append(sheet.show([made]))
    return scenes


def texts(figure):
    return [element.text for element in ElementTree.fromstring(figure).findall(".//{*}text")]


def length(scene):
    """The longer side of a figure, in heights of its smallest clue or label."""
    root = ElementTree.fromstring(svg(scene, ""))
    smallest = min(int(group.get("font-size")) for group in root.findall(".//{*}g[@font-size]") if len(group))
    assert smallest >= int(root.get("data-type"))
    return max(map(float, root.get("viewBox").split()[2:])) / int(root.get("data-type"))


def test_only_the_candidates_and_crosses_of_the_step_stay():
    marks = dict.fromkeys(["r1c2", "r1c3", "r1c4", "r2c1", "A"], (2, 3)) | {"r6c1": (5,), "r6c2": ("shaded", 4)}
    marks |= dict.fromkeys(["r1c1-r1c2", "r5c1-r5c2"], ("cross",)) | {"r4c1-r4c2": ("line",), "loop:r4c4": ("on",)}
    made = step({"r1c2": (2, 3), "r1c4": DIGITS, "r1c1-r1c2": ("cross",)}, {"r1c3": (2, 4)})
    scene = replace(DIAMONDS, marks=marks | {"r1c3": (2, 3, 4)}).showing(made)
    assert pared(scene).marks == {
        "r1c2": (2, 3),
        "r1c3": (2, 4),
        "r1c4": DIGITS,  # The step asks only that it be unshaded.
        "r2c1": DIGITS,
        "r6c1": (5,),
        "r1c1-r1c2": ("cross",),
        "r4c1-r4c2": ("line",),
    }


def test_a_what_if_shows_its_supposition_apart_and_where_a_general_rule_breaks():
    assume = (Fact("r1c2", ("shaded",)),)
    follows = step(assume, {"r1c3": ("shaded",)})
    case = Case(assume, (follows, step(follows.conclusions)))
    overlay = Sheet(DIAMONDS).suppose(assume)
    assert overlay.show([follows]).assumed == {"r1c2"}
    scene = case_figure(overlay.scene(), case, "").scene
    assert (scene.assumed, scene.wrong) == ({"r1c2"}, {"r1c3"})
    assert {"if", "!"} <= set(texts(svg(scene, "")))
    assert re.search("<█+>.*!█+!", draw(scene).plain)


def points_on(path):
    """Close enough together that none of the path lies far from one."""
    for course in path.split("M")[1:]:
        numbers = [float(number) for number in course.split()]
        for (x1, y1), (x2, y2) in pairwise(zip(numbers[::2], numbers[1::2], strict=True)):
            count = 1 + int(abs(x2 - x1) + abs(y2 - y1)) // 3
            yield from ((x1 + (x2 - x1) * n / count, y1 + (y2 - y1) * n / count) for n in range(count + 1))


def test_no_shape_or_line_runs_through_writing():
    scenes = scenes_of("diamonds-sample")
    artist, checked = Artist(scenes[0].puzzle), set()
    for scene in scenes[:: len(scenes) // 6]:
        parts = artist.parts(scene)
        writing = [
            (float(x), float(y) - 0.36 * size, 0.28 * size * len(text), 0.36 * size)
            for part in parts
            if (size := INKS[part.ink].size) and part.ink != "alarm"
            for x, y, text in re.findall('x="(.*?)" y="(.*?)">(.*?)<', part.body)
        ]
        for part in parts:
            if part.ink.split()[-1] in ("shape", "thread", "hatching", "sight"):
                checked.add(part.ink)
                reach = INKS[part.ink].width / 2
                for x, y in points_on(part.body):
                    assert not [
                        at for at in writing if abs(x - at[0]) < at[2] + reach and abs(y - at[1]) < at[3] + reach
                    ]
    assert {"shape", "real thread"} <= checked


@pytest.mark.parametrize(
    "example", ["diamonds-sample", "echolocation-what-if", "slitherlink-either-way", "hitori-sample"]
)
def test_the_key_has_every_ink_that_the_figures_add_to_the_print(example):
    scenes = [pared(scene) for scene in scenes_of(example)]
    artist, swatches = Artist(scenes[0].puzzle), "".join(key(scenes).values())
    printed = {part.ink for part in artist.parts(replace(opening(scenes[0].puzzle), marks={}))}
    used = {part.ink for scene in scenes for part in artist.parts(scene)} - printed
    # What is new is explained once, by its frame, and a clue stays a clue on a shaded cell.
    explained = {ink.replace("new ", "real ") if ink.replace("new ", "real ") in INKS else ink for ink in used}
    sizes = {ink: {ink.replace("large ", ""), re.sub("(large )?pencil", "large pencil", ink)} for ink in explained}
    missing = [ink for ink in explained if all(INKS[size].before not in swatches for size in sizes[ink])]
    assert [ink for ink in missing if not ink.endswith("clue")] == []


def test_the_key_has_only_what_is_shown_in_the_genres_words():
    scene = scene_of(library.examples()["echolocation-sample"])
    assert (key([scene]), key_svg([scene])) == ({}, "")
    scene = scene.showing(step(conclusions={"r1c1": ("shaded",)}))
    assert [*key([scene])] == texts(key_svg([scene])) == ["a pillar", "new"]


def test_a_close_up_takes_in_the_outside_clue_that_it_cites_and_the_cipher():
    scene = close_up(LARGE.showing(step(conclusions={"r8c4": ("shaded",)}, clues=("left8",))))
    assert scene.window == (range(5, 10), range(6))
    assert {"DG", "r8", "c4", *"ABCDEFGHIJ"} <= set(texts(svg(scene, "")))
    assert "(DG)" in draw(scene).plain
    assert length(scene) <= PHONE < length(LARGE)


@pytest.mark.parametrize("genre", ["kurodoko", "slitherlink"])
@pytest.mark.parametrize(
    ("rows", "cols", "span", "count"), [(16, 16, PHONE, 1), (20, 36, PHONE, 6), (20, 35, PRINT, 1)]
)
def test_a_whole_grid_is_legible_or_is_tiled(genre, rows, cols, span, count):
    pieces = tiles(scene_of(deduce.Puzzle(genre, rows, cols, {"r1c1": "3"})), span)
    assert len(pieces) == count
    assert max(map(length, pieces)) <= span
    windows = [piece.window or (range(rows), range(cols)) for piece in pieces]
    assert len({place for window in windows for place in product(*window)}) == rows * cols
