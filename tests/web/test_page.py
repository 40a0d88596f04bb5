"""The HTML walkthrough, in a browser."""

import re
from dataclasses import replace

import pytest

import deduce
from deduce import catalogue, library
from deduce.narration.html import Chart, html
from deduce.narration.narrator import narrate
from deduce.narration.walkthrough import plain

expect = pytest.importorskip("playwright.sync_api").expect

PUZZLE = deduce.load("https://puzz.link/p?kurodoko/7/5/h8j4h68q74h4j8h")
BASICS = ("satisfied-clue", "full-reach", "pillar-adjacency")
TRACE = deduce.explain(PUZZLE, without=[name for name in catalogue.techniques() if name not in BASICS])
WHAT_IF = next(number for number, step in enumerate(TRACE.steps, 1) if len(step.cases) == 1 < step.length)
SUPPOSED = "#board [stroke='#8a35b8']"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "page.html"
    path.write_text(html(narrate(TRACE, "full")), encoding="utf-8")
    return path.as_uri()


def test_steps_by_button_and_key(new_page, address):
    page = new_page(address)
    drawing, position = page.locator("#board .drawing"), page.locator("#position")
    expect(page.locator("#back")).to_be_disabled()
    blank = drawing.inner_html()
    page.click("#next")
    page.keyboard.press("ArrowRight")
    expect(position).to_have_text("Step 2")
    expect(page.locator("[aria-current]")).to_have_id("step-2")
    assert page.url.endswith("#step-2")
    assert drawing.inner_html() != blank
    page.click("#back")
    page.keyboard.press("ArrowLeft")
    expect(position).to_have_text("Start")
    assert drawing.inner_html() == blank
    page.keyboard.press("End")
    expect(position).to_have_text(f"Step {len(TRACE.steps)}")
    expect(page.locator("#next")).to_be_disabled()


def test_a_linked_what_if_opens_and_is_stepped_through(new_page, address):
    page = new_page(f"{address}#step-{WHAT_IF}")
    position = page.locator("#position")
    expect(position).to_have_text(f"Step {WHAT_IF}")
    expect(page.locator(SUPPOSED)).to_have_count(0)
    page.keyboard.press("Enter")
    for link in range(1, TRACE.steps[WHAT_IF - 1].length + 1):
        expect(position).to_have_text(f"Step {WHAT_IF}.{link}")
        expect(page.locator(SUPPOSED).first).to_be_attached()
        page.keyboard.press("ArrowRight")
    expect(position).to_have_text(f"Step {WHAT_IF}")
    expect(page.locator(SUPPOSED)).to_have_count(0)
    expect(new_page(f"{address}#step-{WHAT_IF}.2").locator("li[aria-current]")).to_be_visible()


def test_a_name_shows_its_cell_and_the_cell_leads_back_to_its_step(new_page, address):
    page = new_page(address)
    number = len(TRACE.steps) // 2
    cell = TRACE.steps[number - 1].conclusions[0].at
    page.locator(f"#step-{number} b .place", has_text=cell).hover()
    box = page.locator("#board .pointed").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#position")).to_have_text(f"Step {number}")


def test_a_paragraph_is_stepped_through_by_the_sentence(new_page, tmp_path):
    walkthrough = narrate(deduce.explain(PUZZLE))
    first, second, *_ = next(
        passage.parts for phase in walkthrough.phases for passage in phase.passages if passage.parts
    )
    (tmp_path / "page.html").write_text(html(walkthrough), encoding="utf-8")
    page = new_page(f"{(tmp_path / 'page.html').as_uri()}#step-{first.steps[0]}")
    page.click("#next")
    expect(page.locator("#position")).to_have_text(f"Step {second.steps[0]}")
    expect(page.locator("[aria-current]")).to_have_text(plain(second.prose))


def test_the_grid_and_the_step_both_show_on_a_phone(new_page, address):
    page = new_page(f"{address}#step-{len(TRACE.steps) - 1}", viewport={"width": 360, "height": 640})
    page.click("#next")
    player, step = page.locator("#player").bounding_box(), page.locator("[aria-current]").bounding_box()
    assert 0 <= player["y"] < player["y"] + player["height"] <= step["y"] < step["y"] + step["height"] <= 640
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_it_reads_without_javascript(new_page, address):
    page = new_page(address, java_script_enabled=False)
    words = page.inner_text("article")
    assert all(inner.because in words for step in TRACE.steps for inner in step.walk() if not inner.cases)
    expect(page.locator(".step svg").first).to_be_visible()
    expect(page.locator("#next")).to_be_hidden()


def test_a_hostile_title_stays_text(new_page, tmp_path):
    title = "</title><script>throw 1</script><b>[bold]{{ 7 }}"
    path = tmp_path / "page.html"
    path.write_text(html(narrate(deduce.explain(replace(PUZZLE, title=title, author=title)))), encoding="utf-8")
    page = new_page(path.as_uri())
    expect(page).to_have_title(title)
    expect(page.locator("h1")).to_have_text(title)
    expect(page.locator("header p")).to_contain_text(title)


@pytest.mark.parametrize("name", [name for name in library.examples() if name.endswith("-sample")])
def test_a_page_needs_no_other_file(name):
    page = html(narrate(deduce.explain(library.examples()[name])))
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:href|src)="([^"]*)"', page))
    assert len(page) < 400_000


def test_a_profile_is_set_with_its_caption():
    page = html(narrate(TRACE), Chart('<svg id="profile"></svg>', "Hard < easy"))
    assert re.search('<svg id="profile"></svg><figcaption[^>]*>Hard &lt; easy<', page)
