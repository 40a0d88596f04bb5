"""`deduce site`: the folder that it writes, and the tutor in it, from a plain file server."""

import re
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from player import LINK, Player, expect

import deduce
from deduce.core.errors import InputError
from deduce.formats.entry import Entry
from deduce.formats.toml_file import to_toml
from deduce.web.site import runtime
from deduce.web.site.building import check_room, shelved


@pytest.fixture(scope="module")
def site(tmp_path_factory, pytestconfig):
    """Its address, which lies under a sub-path."""
    if runtime.missing_from(runtime.cache()):
        pytest.skip("the site needs its runtime, which `python -m deduce.web.site.runtime` fetches")
    root = tmp_path_factory.mktemp("host")
    (own := root / "My Puzzle.toml").write_text(to_toml(deduce.load(LINK)))
    sources = [own, "examples/diamonds-12x12.toml", "examples/plugin/mosaic.toml"]
    options = ["-o", root / "a/b", "--runtime", runtime.cache(), "--plugin", "examples/plugin/deduce_mosaic.py"]
    command = [sys.executable, "-m", "deduce", "site", *options, *sources]
    links = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, check=True).stdout
    assert links.split() == ["index.html#my-puzzle", "index.html#diamonds-12x12", "index.html#mosaic"]
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=root)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a/b/"
        server.shutdown()


def test_a_site_plays_at_once_then_hints_stops_and_asks_nothing_of_elsewhere(new_page, site):
    page, asked = new_page("about:blank"), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site}#my-puzzle")
    player = Player(page)
    bare = page.inner_html("#board .drawing")
    player.click("r1c4")
    sketched = page.inner_html("#board .drawing")
    assert page.evaluate("performance.getEntriesByName('solver ready').length") == 0
    assert sketched != bare
    page.click("#check")
    expect(page.locator("#waiting")).to_contain_text("Loading the solver")
    expect(player.advice).to_contain_text("look again at r1c4", timeout=120_000)
    player.press("Escape")
    page.wait_for_function("sketched => document.querySelector('.drawing').innerHTML === sketched", arg=sketched)

    page.evaluate("location.hash = 'diamonds-12x12'")
    expect(page.locator("#byline")).to_contain_text("12x12")
    page.click("#walkthrough")
    expect(page.locator("#waiting")).to_contain_text(re.compile(r"Solving: \d+ of \d+"))
    page.get_by_role("button", name="Stop").click()
    page.evaluate("location.hash = 'mosaic'")
    expect(page.locator("#byline")).to_contain_text("Mosaic")
    page.click("#hint")
    expect(player.advice).to_contain_text("Hint 1 of 4", timeout=120_000)
    assert page.evaluate("performance.getEntriesByName('solver ready').length") == 2

    page.evaluate("link => location.hash = link", LINK)
    expect(page.locator("#byline")).to_have_text("Echolocation, 7x5")
    page.click("#walkthrough")
    page.frame_locator("#reader iframe").locator("#next").click()
    expect(page.frame_locator("#reader iframe").locator("#position")).to_contain_text("Step")
    assert any(address.endswith(".wasm") for address in asked)
    assert [address for address in asked if not address.startswith((site, "blob:"))] == []


def test_a_broken_site_or_link_says_so(new_page, site):
    page = new_page("about:blank")
    page.context.route("**/engine/*", lambda route: route.abort())
    page.goto(f"{site}#nothing")
    expect(page.locator("#chooser-note")).to_contain_text("no puzzle called “nothing”")
    expect(page.locator("#examples button")).to_have_count(3)
    page.locator("#examples button").first.click()
    Player(page).press("h")
    expect(page.locator("#advice")).to_contain_text("the solver is not running")


def test_each_puzzle_has_a_name_of_its_own_and_a_bad_one_is_named():
    entries = [Entry(LINK, LINK), *[Entry("a/Día 1.txt", LINK)] * 2, Entry("x", LINK, name="../sudoku sample")]
    assert list(shelved(entries)) == ["1", "día-1", "día-1-2", "sudoku-sample-2"]
    with pytest.raises(InputError, match=r"^bad\.txt: "):
        shelved([Entry("bad.txt", "nonsense")])


def test_a_site_never_replaces_someone_elses_files(tmp_path):
    (tmp_path / "CNAME").touch()
    check_room(tmp_path)
    (tmp_path / "index.html").write_text("My home page")
    with pytest.raises(InputError, match=r"its own index\.html"):
        check_room(tmp_path)


def test_a_runtime_that_cannot_be_had_is_explained(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"lacks pyodide-.*`npm pack pyodide@"):
        runtime.read(tmp_path)
    for name in runtime.COMMANDS:
        (tmp_path / name).write_text("half a download")
    with pytest.raises(InputError, match="tgz is damaged"):
        runtime.read(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"npm is not installed.*--runtime"):
        runtime.fetched()
