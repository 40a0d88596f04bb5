"""The tutor, in a browser."""

import re
import tomllib

import pytest

import deduce
from deduce.drawing.layout import Layout
from deduce.formats.toml_file import to_toml
from deduce.puzzles import library

expect = pytest.importorskip("playwright.sync_api").expect

LINK = "https://puzz.link/p?kurodoko/7/5/h8j4h68q74h4j8h"
LOOP = 'genre = "slitherlink"\ngrid = """\n3 . .\n. . 2\n. . .\n"""'
SAMPLE, DIAMONDS = (to_toml(library.examples()[f"{genre}-sample"]) for genre in ("echolocation", "diamonds"))


class Player:
    def __init__(self, page, text):
        self.page = page
        self.advice = page.locator("#advice")
        page.fill("#source", text)
        with page.expect_response("**/open") as opened:
            page.get_by_role("button", name="Open", exact=True).click()
        self.layout = Layout(opened.value.json()["picture"])
        expect(page.locator("#chooser")).to_be_hidden()

    def at(self, name):
        zoom, left, top = self.page.locator("#board svg").evaluate(
            "svg => [...'aef'].map(key => svg.getScreenCTM()[key])"
        )
        x, y = self.layout.centre(name)
        return zoom * x + left, zoom * y + top

    def click(self, name, **options):
        self.page.mouse.click(*self.at(name), **options)

    def drag(self, first, *others):
        self.page.mouse.move(*self.at(first))
        self.page.mouse.down()
        for name in others:
            self.page.mouse.move(*self.at(name))
        self.page.mouse.up()

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def hint(self):
        """Ask, and give the heading of the answer."""
        heading = self.page.locator("#advice-title")
        before = heading.text_content()
        self.press("h")
        expect(heading).not_to_have_text(re.compile(f"^({re.escape(before)}|Thinking)$"))
        return heading.text_content()

    def save(self):
        with self.page.expect_download() as download:
            self.page.click("#save")
        return download.value.path()

    def marks(self):
        return {name: set(values) for name, values in deduce.load(self.save()).marks.items()}


def test_a_puzzle_is_solved_by_hand_from_staged_hints(new_page, tutor):
    player = Player(page := new_page(tutor), SAMPLE)
    drawings = {page.inner_html("#board .drawing")}
    for level in range(1, 5):
        assert player.hint().startswith(f"Hint {level} of 4")
        drawings.add(page.inner_html("#board .drawing"))
        assert (", so " in player.advice.inner_text()) == (level == 4)
    assert len(drawings) >= 3
    for name, (value,) in deduce.hint(deduce.load(SAMPLE)).step.conclusions:
        player.click(name, button="left" if value == "shaded" else "right")
    for _ in range(25):
        if player.hint() == "Solved":
            break
        assert [player.hint()[:6] for _ in range(3)] == ["Hint 2", "Hint 3", "Hint 4"]
        player.press("h")
    expect(player.advice).to_contain_text("finished")
    shaded = [name for name, values in player.marks().items() if values == {"shaded"}]
    assert sorted(shaded) == deduce.explain(deduce.load(SAMPLE)).solution["shaded"]


def test_check_finds_a_slip_and_undo_takes_it_back(new_page, tutor):
    player = Player(page := new_page(tutor, has_touch=True, viewport={"width": 360, "height": 640}), LINK)
    page.touchscreen.tap(*player.at("r2c2"))
    page.touchscreen.tap(*player.at("r1c4"))
    page.tap("#check")
    expect(player.advice).to_contain_text("1 mark is wrong: look again at r1c4")
    page.tap("#undo")
    page.tap("#check")
    expect(player.advice).to_contain_text("No mistakes")
    assert player.marks() == {"r2c2": {"shaded"}}
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_lines_and_crosses_by_mouse_and_keyboard(new_page, tutor):
    player = Player(new_page(tutor), LOOP)
    player.drag("loop:r1c1", "loop:r1c3", "loop:r2c3")
    player.click("r3c1-r3c2", button="right")
    player.click("r3c3")
    player.press("Shift+ArrowDown t Shift+ArrowRight")
    lines = {name: {"line"} for name in ("r1c1-r1c2", "r1c2-r1c3", "r1c3-r2c3", "r4c3-r4c4")}
    assert player.marks() == lines | {"r3c1-r3c2": {"cross"}, "r3c4-r4c4": {"cross"}}
    player.press("u u u u r")
    assert list(player.marks()) == ["r1c1-r1c2", "r1c2-r1c3", "r1c3-r2c3"]


def test_digits_pencil_marks_letters_and_shading(new_page, tutor):
    player = Player(page := new_page(tutor), DIAMONDS)
    player.press("ArrowRight 4 ArrowRight Shift+Digit2")
    expect(page.locator("#board g[font-size='9']")).to_have_text("2")
    player.press("Shift+Digit7 ArrowDown ArrowDown t t Space")
    player.click("B")
    page.locator("#keypad").get_by_text("0").click()
    assert player.marks() == {"r1c1": {4}, "r1c2": {2, 7}, "r3c2": {"shaded"}, "B": {0}}


def test_progress_survives_a_reload_and_a_saved_file_opens_again(new_page, play):
    with play(LINK) as (_, address):
        page = new_page(address)
        expect(page.locator("#byline")).to_have_text("Echolocation, 7x5")
        page.click("#choose")
        player = Player(page, LOOP)
        player.click("r1c1-r1c2")
        page.reload()
        expect(page.locator("#byline")).to_have_text("Slitherlink, 3x3")
        assert player.marks() == {"r1c1-r1c2": {"line"}}
        saved = player.save()
        page.click("#restart")
        assert player.marks() == {}
        page.set_input_files("#file", saved)
        expect(page.locator("#file")).to_have_value("")
        assert player.marks() == {"r1c1-r1c2": {"line"}}


def test_why_and_the_walkthrough_open_as_pages_and_a_hostile_title_stays_text(new_page, tutor):
    title = "<img src=x onerror=null.x><script>null.x</script>[bold]"
    grid = ". . 8 . . . .\n4 . . 6 8 . .\n. . . . . . .\n. . 7 4 . . 4\n. . . . 8 . ."
    player = Player(page := new_page(tutor), f'genre = "echolocation"\ntitle = "{title}"\ngrid = """\n{grid}\n"""')
    reader = page.frame_locator("#reader iframe")
    expect(page.locator("#title")).to_have_text(title)
    player.click("r2c2")
    page.click("#why")
    expect(reader.locator(".answer")).to_contain_text("r2c2 is ")
    premise = reader.locator(".grounds a").first.text_content()
    reader.locator(".grounds a").first.click()
    expect(reader.locator(".answer")).to_contain_text(premise)
    reader.get_by_role("button", name="Back to “r2c2 is ").click()
    expect(reader.locator(".answer")).to_contain_text("r2c2 is ")
    page.click("text=Back to the puzzle")
    page.click("#walkthrough")
    expect(reader.locator("h1")).to_have_text(title)
    reader.locator("#next").click()
    expect(reader.locator("#position")).to_contain_text("Step")


def test_the_loop_at_a_cell_is_a_question_of_its_own(new_page, tutor):
    player = Player(page := new_page(tutor), DIAMONDS)
    player.click("r2c3")
    page.click("#loop")
    expect(page.frame_locator("#reader iframe").locator(".answer")).to_contain_text(re.compile("^At r2c3, .* line"))


def test_examples_practice_and_bad_input(new_page, tutor):
    page = new_page(tutor)
    page.fill("#source", "https://puzz.link/p?nurikabe/5/5/g")
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.locator("#chooser-note")).to_contain_text("nurikabe", ignore_case=True)
    page.locator("#examples button", has_text="Masyu").first.click()
    expect(page.locator("#byline")).to_contain_text("Masyu")
    page.click("#choose")
    page.select_option("#lessons", "forced-reach")
    page.get_by_role("button", name="Practise").click()
    expect(page.locator("#lesson-title")).to_have_text("Forced reach")
    for level in (1, 2):
        page.click("#hint")
        expect(page.locator("#advice")).to_contain_text(f"Hint {level} of 4")
    expect(page.locator("#advice")).to_contain_text("The technique is Forced reach")


def test_a_plugins_own_marks_have_tools(new_page, play):
    with play("--plugin", "tests/own_marks.py") as (_, address):
        player = Player(new_page(address), 'genre = "camp"\ngrid = """\n. . .\n. . .\n"""')
        for tool, name in {"Triangle": "r1c3", "Fire": "r2c2", "Gate": "r1c2-r1c3", "Post": "post:r3c3"}.items():
            player.page.get_by_role("button", name=tool, exact=True).click()
            player.click(name)
        assert tomllib.loads(player.save().read_text("utf-8"))["marks"] == {
            "tent": "r1c3",
            "fire": "fire:r2c2",
            "gate": "gate:r1c2-r1c3",
            "post": "post:r3c3",
        }
