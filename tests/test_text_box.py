"""The text box, which the Gradio demo and the static page share, in a browser on each."""

import pytest
from browsing import LOWEST_CONTRAST, NARROW, WIDE, ask, downloaded, fits_the_screen, visiting
from helpers import GERMAN, PUTER, SURSILVAN, VALLADER
from playwright.sync_api import expect

from romansh_id.demo.answer import answer
from romansh_id.demo.text_box import examples
from romansh_id.labels import NAMES

IN_SURSILVAN = f"{SURSILVAN} Oz ei l'aura fetg biala e nus mein a spass."
IN_GERMAN = (
    f"{GERMAN} Die Kinder gehen jeden Tag zur Schule. Meine Schwester hat Brot und Käse gekauft. "
    "Der Hund schläft vor dem Haus."
)
MARKUP = '<img src="x" id="injected"> {{x}} ${1} </span>'


@pytest.fixture(scope="module", params=["demo_url", "page_url"])
def site(browser, request):
    url = request.getfixturevalue(request.param)
    with visiting(browser, url) as page:
        page.goto(url)
        yield page


@pytest.fixture
def page(site):
    site.set_viewport_size(NARROW)
    site.get_by_label("Text", exact=True).fill("")
    site.evaluate("scrollTo(0, 0)")
    yield site
    assert fits_the_screen(site)


@pytest.mark.parametrize("viewport", [WIDE, NARROW], ids=["wide", "narrow"])
def test_the_answers_equal_the_librarys(page, model, viewport):
    page.set_viewport_size(viewport)
    damaged = [PUTER.encode().decode("cp1252"), "Eau sun cuntaint cha tu\u0308 est &ograve; 😀"]
    for text in [*examples().values(), *damaged, "la", "123", "Привет, как дела?", "a" * 3000]:
        ask(page, text)
        for name, html in answer(model, text, len(text)).items():
            parsed = page.evaluate(
                "html => Object.assign(document.createElement('p'), {innerHTML: html}).innerHTML",
                html,
            )
            assert page.locator(f".{name}").inner_html() == parsed, text
        assert fits_the_screen(page)


def test_an_example_shows_its_variety_region_and_words(page):
    page.get_by_role("button", name="Puter", exact=True).click()
    expect(page.get_by_role("status").first).to_contain_text("Upper Engadine")
    words = page.locator(".telling li").all_inner_texts()
    assert 0 < len(words) <= 5
    assert all(word.isalpha() and word in examples()["Puter"] for word in words)


def test_a_doubtful_text_shows_its_candidates(page, model):
    assert set(ask(page, "üna bella baselgia").split(" or ")) == {"Puter", "Vallader"}
    candidates = model.identify("üna bella baselgia").candidates
    shown = page.locator(".probabilities .name").all_inner_texts()
    assert shown[: len(candidates)] == [NAMES[label] for label in candidates]


def test_a_text_that_is_mostly_german_says_so(page, model):
    text = f"{IN_SURSILVAN} {IN_GERMAN}"
    assert ask(page, text) == "Mixed: German and Sursilvan"
    shares = model.identify(text).shares
    assert page.locator(".parts .value").all_inner_texts() == [f"{s:.0%}" for s in shares.values()]
    assert page.locator(".probabilities").count() == 0


def test_a_guess_looks_unlike_a_certain_part(page):
    ask(page, f"{IN_GERMAN} Üna bella baselgia veglia, üna bella baselgia.")
    certain, guess = page.locator(".part").all()
    assert certain.get_attribute("data-name") == "German"
    assert guess.get_attribute("data-name").startswith("perhaps ")
    expect(guess).to_have_css("border-bottom-style", "dashed")
    expect(certain).not_to_have_css("border-bottom-style", "dashed")
    expect(page.locator(".verdict h2")).to_contain_text("German and perhaps")


def test_parts_are_copied_downloaded_and_selected_without_their_names(page):
    text = f"{IN_SURSILVAN}\n{IN_GERMAN}\n{IN_SURSILVAN}"
    ask(page, text)
    page.get_by_role("button", name="Copy the parts in Sursilvan").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"{IN_SURSILVAN}\n" * 2
    button = page.get_by_role("button", name="Download the parts in German")
    assert downloaded(page, button) == ("de.txt", f"{IN_GERMAN}\n".encode())
    page.locator(".marked").select_text()
    assert page.evaluate("getSelection().toString()") == text


def test_a_stray_word_is_named_with_its_variety(page):
    page.get_by_role("button", name="A stray word").click()
    expect(page.locator(".strays li")).to_have_text(["chesa is Puter"])


def test_markup_stays_text(page):
    ask(page, f"{IN_SURSILVAN} {MARKUP} {IN_GERMAN}")
    expect(page.locator(".marked")).to_contain_text(MARKUP)
    assert page.locator("#injected").count() == 0


def test_a_refusal_takes_the_place_of_the_last_answer(page):
    assert ask(page, PUTER) == "Puter"
    assert ask(page, f"{VALLADER} " * 7000) == "No answer"
    expect(page.locator(".verdict")).to_contain_text("package romansh-id")
    expect(page.locator(".details")).to_be_empty()


def test_no_answer_ever_stands_beside_another_text(page):
    """The first answer comes late: over a slow network, or because its text is long."""
    network = page.context.new_cdp_session(page)
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)
    ask(page, GERMAN)
    seen = page.evaluate(
        """long => new Promise((done) => {
          const box = document.querySelector("textarea"), seen = [];
          const look = () => seen.push(document.querySelector(".verdict h2")?.textContent ?? "");
          box.value = long;
          box.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
          look();
          for (const button of [...document.querySelectorAll(".examples button")].slice(2, 4)) {
            button.click();
            look();
          }
          const observer = new MutationObserver(() => (observer.disconnect(), look(), done(seen)));
          observer.observe(document.querySelector(".verdict"), { childList: true });
        })""",
        f"{SURSILVAN} " * 500,
    )
    network.detach()
    assert seen == ["", "", "", "Puter"]


def test_it_answers_key_by_key_and_forgets_a_deleted_text(page):
    box = page.get_by_label("Text", exact=True)
    box.press_sequentially(SURSILVAN)
    expect(page.locator(".verdict h2")).to_have_text("Sursilvan")
    box.fill("")
    assert page.locator(".verdict h2, .details *").count() == 0


def test_on_a_small_phone_the_verdict_is_in_sight_and_announced(page):
    ask(page, PUTER)
    verdict = page.locator(".verdict")
    expect(verdict).to_be_in_viewport(ratio=1)
    expect(verdict).to_have_attribute("aria-live", "polite")


def test_ctrl_enter_brings_the_verdict_into_sight(page):
    page.set_viewport_size({"width": 320, "height": 240})  # beside an open keyboard
    ask(page, PUTER)
    expect(page.locator(".verdict")).not_to_be_in_viewport(ratio=0.9)
    page.get_by_label("Text", exact=True).press("Control+Enter")
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_every_text_has_enough_contrast(page, scheme):
    page.emulate_media(color_scheme=scheme)
    expect(page.locator(".entry label")).to_have_css(
        "color", "rgb(236, 238, 242)" if scheme == "dark" else "rgb(27, 31, 39)"
    )
    ask(page, f"{IN_SURSILVAN} {IN_GERMAN}")
    for label in NAMES:
        page.locator(".part").first.evaluate("(part, label) => part.dataset.label = label", label)
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5, label
