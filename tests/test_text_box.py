"""The text box, which the Gradio demo and the static page share, in a browser on each."""

import re

import pytest
from browsing import (
    LOWEST_CONTRAST,
    NARROW,
    WIDE,
    ask,
    downloaded,
    fits_the_screen,
    is_in_sight,
    visiting,
)
from helpers import GERMAN, PUTER, SURSILVAN, VALLADER
from playwright.sync_api import expect

from romansh_id.demo.answer import answer
from romansh_id.demo.site import examples
from romansh_id.labels import NAMES, VARIETIES

IN_SURSILVAN = f"{SURSILVAN} Oz ei l'aura fetg biala e nus mein a spass."
IN_GERMAN = (
    f"{GERMAN} Die Kinder gehen jeden Tag zur Schule. Meine Schwester hat Brot und Käse gekauft. "
    "Der Hund schläft vor dem Haus."
)
IN_OTHERS = [
    "Je suis très content que tu sois ici aujourd'hui avec les enfants.",
    "Sono molto contento che tu sia qui oggi con i bambini della scuola.",
    "I am very glad that you are here today with all of the children.",
]
MARKUP = '<img src="x" id="injected"> {{x}} ${1} </span>'


@pytest.fixture(scope="module", params=["demo_url", "page_url"])
def url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def site(browser, url):
    with visiting(browser, url) as page:
        page.goto(url)
        yield page


@pytest.fixture
def page(site):
    site.set_viewport_size(NARROW)
    site.locator("#text_tab").click()
    site.locator("textarea").fill("")
    site.evaluate("scrollTo(0, 0)")
    yield site
    assert fits_the_screen(site)
    if switch := site.get_by_role("button", name="English", exact=True).all():
        switch[0].click()


def show_example(page, name):
    page.get_by_label("Try an example").select_option(label=name)


@pytest.mark.parametrize("viewport", [WIDE, NARROW], ids=["wide", "narrow"])
def test_the_answers_equal_the_librarys(page, model, viewport):
    page.set_viewport_size(viewport)
    damaged = [PUTER.encode().decode("cp1252"), "Eau sun cuntaint cha tu\u0308 est &ograve; 😀"]
    for text in [*examples().values(), *damaged, "la", "123", "Привет, как дела?", "a" * 3000]:
        ask(page, text)
        for name, html in answer(model, text, "en", len(text)).items():
            parsed = page.evaluate(
                "html => Object.assign(document.createElement('p'), {innerHTML: html}).innerHTML",
                html,
            )
            assert page.locator(f".{name}").inner_html() == parsed, text
        assert fits_the_screen(page)


def test_an_example_shows_its_variety_region_and_words(page):
    show_example(page, "Example in Puter")
    expect(page.get_by_role("status").first).to_contain_text("Upper Engadine")
    words = page.locator(".telling li").all_inner_texts()
    assert 0 < len(words) <= 5
    assert all(word.isalpha() and word in examples()["rm-puter"] for word in words)


def test_a_doubtful_text_shows_its_candidates(page, model):
    assert re.search("Puter or Vallader|Vallader or Puter", ask(page, "üna bella baselgia"))
    assert page.locator(".verdict .region").count() == 2
    candidates = model.identify("üna bella baselgia").candidates
    shown = page.locator(".probabilities .name").all_inner_texts()
    assert shown[: len(candidates)] == [NAMES[label] for label in candidates]


def test_a_text_that_is_mostly_german_says_so(page, model):
    text = f"{IN_SURSILVAN} {IN_GERMAN}"
    assert ask(page, text) == "Mixed: German and Sursilvan"
    shares = model.identify(text).shares
    assert page.locator(".parts .value").all_inner_texts() == [f"{s:.0%}" for s in shares.values()]
    assert page.locator(".probabilities").count() == 0


@pytest.mark.parametrize(
    "text",
    [
        "Guten Morgen liebe Kinder\nBien di cars affons",
        "Via serrada\nDie Dorfstrasse ist wegen Bauarbeiten gesperrt.",
        "\n".join([IN_GERMAN, *IN_OTHERS, SURSILVAN]),
        "\n".join(examples()[variety] for variety in VARIETIES),
        f"{PUTER}\n{IN_SURSILVAN}\n{IN_GERMAN}",
    ],
    ids=["greeting", "notice", "four foreign languages", "six varieties", "two varieties"],
)
def test_headline_bars_and_marks_agree_and_every_variety_is_named(page, model, text):
    headline = ask(page, text)
    labels = "all => all.map((one) => one.dataset.label)"
    marked = page.locator(".part").evaluate_all(labels)
    parts = [part.label for part in model.segment(text)]
    assert marked == parts or (len(parts), marked) == (1, [])
    if marked:
        assert sorted(page.locator(".bars li").evaluate_all(labels)) == sorted(set(marked))
        named = {label for label in NAMES if NAMES[label] in headline}
        assert set(marked) & set(VARIETIES) <= named <= set(marked)


def test_no_part_begins_inside_a_date(page):
    before = "La radunonza communala ha giu liug ils 12. 3. 2024."
    quotation = "«Wir haben lange darüber gesprochen und sind zufrieden.»"
    ask(page, f"{before} {quotation}")
    expect(page.locator(".part")).to_have_text([before, quotation])


def test_the_speaker_between_two_quotations_is_a_part_of_its_own(page):
    parts = ["«Wir haben lange gewartet»,", "declara Caduff.", "«Jetzt müssen wir handeln.»"]
    ask(page, " ".join(parts))
    expect(page.locator(".part")).to_have_text(parts)


def test_a_quotation_makes_no_long_text_mixed_and_can_be_jumped_to(page):
    long = f"{IN_SURSILVAN}\n" * 100
    assert ask(page, f"{long}{GERMAN}\n{long}{GERMAN}") == "Sursilvan, in places German"
    parts, find = page.locator(".part[data-label=de]"), page.get_by_label("Find: German")
    assert not is_in_sight(parts.first)
    for number, found in [(0, "1 of 2"), (1, "2 of 2"), (0, "1 of 2")]:
        find.click()
        assert is_in_sight(parts.nth(number))
        assert find.get_attribute("data-found") == found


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
    page.get_by_role("button", name="Copy: Sursilvan").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"{IN_SURSILVAN}\n" * 2
    button = page.get_by_role("button", name="Download: German")
    assert downloaded(page, button) == ("de.txt", f"{IN_GERMAN}\n".encode())
    page.locator(".marked").select_text()
    assert page.evaluate("getSelection().toString()") == text


def test_a_stray_word_is_named_with_its_variety(page):
    show_example(page, "Example with a stray word")
    expect(page.locator(".strays li")).to_have_text(["chesa is Puter"])
    expect(page.locator(".marked mark")).to_have_text(["chesa"])


def test_a_stray_word_far_down_can_be_jumped_to(page):
    ask(page, f"{IN_SURSILVAN}\n" * 100 + examples()["stray"])
    assert not is_in_sight(page.locator("mark"))
    page.get_by_label("Find: chesa").click()
    assert is_in_sight(page.locator("mark"))


def test_none_found_differs_from_not_checked(page):
    ask(page, IN_SURSILVAN)
    expect(page.locator(".strays")).to_contain_text(re.compile(r"None found\.\s*Checked against"))
    ask(page, "üna bella baselgia")
    expect(page.locator(".strays")).to_contain_text("Not checked, as the variety is unclear")


def test_examples_and_a_reload_lose_no_text(page):
    box, restore = page.locator("textarea"), page.get_by_role("button", name="Bring back my text")
    box.fill(IN_GERMAN)
    show_example(page, "Example in Puter")
    show_example(page, "Example in Vallader")
    box.fill(PUTER)
    page.reload()
    expect(box).to_have_value(PUTER)
    expect(page.locator(".verdict h2")).to_have_text("Puter")
    for text in (IN_GERMAN, PUTER):
        restore.click()
        expect(box).to_have_value(text)


def test_the_switch_changes_the_language_and_keeps_the_text(page):
    ask(page, f"{IN_SURSILVAN} {IN_GERMAN}")
    page.get_by_role("button", name="Deutsch").click()
    expect(page.locator(".verdict h2")).to_have_text("Gemischt: Deutsch und Sursilvan")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("footer.note")).to_contain_text("Übersetzung hat ein Sprachmodell")
    assert page.title() == "Welches Romanisch ist das?"


@pytest.mark.parametrize(
    ("locale", "shown", "other"), [("de-CH", "de", "en"), ("rm", "de", "en"), ("fr", "en", "de")]
)
def test_the_browsers_language_holds_until_another_is_chosen(browser, url, locale, shown, other):
    with visiting(browser, url, locale=locale) as page:
        page.context.route("**/packages.zip", lambda route: route.abort())  # no model is needed
        page.goto(url)
        expect(page.locator(".site")).to_have_attribute("lang", shown)
        page.locator("[data-language]").click()
        page.reload()
        expect(page.locator(".site")).to_have_attribute("lang", other)


def test_only_the_visitors_words_are_kept_from_a_browsers_translation(page):
    ask(page, f"{examples()['stray']} {IN_GERMAN}")
    for selector in ("textarea", ".part", ".strays button"):
        assert not page.locator(selector).first.evaluate("element => element.translate")
    for selector in (".verdict h2", ".bars .name", ".strays li"):
        assert page.locator(selector).first.evaluate("element => element.translate")


def test_every_control_is_large_enough_for_a_finger(page):
    ask(page, f"{examples()['stray']} {IN_GERMAN}")
    controls = page.locator(".site").locator("button, select, summary").filter(visible=True).all()
    assert min(control.bounding_box()["height"] for control in controls) >= 44


@pytest.mark.parametrize(
    ("language", "caveat", "counted"),
    [("en", "not the paper's", "default call"), ("de", "nicht die des Fachart", "Standardaufruf")],
)
def test_the_caveats_stand_beside_every_ranking(page, language, caveat, counted):
    if language == "de":
        page.get_by_role("button", name="Deutsch").click()
    page.locator("#board_tab").click()
    rankings = page.locator("#board .track").all()
    assert len(rankings) == page.locator("#board .figures").count() > 1
    for ranking in rankings:
        expect(ranking.locator(".caveats")).to_contain_text(caveat)
    expect(page.locator(".matrices > .note")).to_contain_text(counted)


@pytest.mark.parametrize("width", [320, 768, 960, 1100])
def test_no_digit_of_the_leaderboard_is_hidden(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.locator("#board_tab").click()
    cells = page.locator("#board td").filter(visible=True)
    cut = cells.evaluate_all(
        """(cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth
          || cell.getBoundingClientRect().right > innerWidth).map((cell) => cell.textContent)"""
    )
    assert cells.count() > 100
    assert cut == []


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
          const examples = document.querySelector(".examples");
          for (const index of [3, 4]) {
            examples.selectedIndex = index;
            examples.dispatchEvent(new Event("change"));
            look();
          }
          const observer = new MutationObserver(() => {
            if (document.querySelector(".verdict h2")) observer.disconnect(), look(), done(seen);
          });
          observer.observe(document.querySelector(".verdict"), { childList: true });
        })""",
        f"{SURSILVAN} " * 500,
    )
    network.detach()
    assert seen == ["", "", "", "Puter"]


def test_it_answers_key_by_key_and_forgets_a_deleted_text(page):
    box = page.locator("textarea")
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
    page.locator("textarea").press("Control+Enter")
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_every_text_has_enough_contrast(page, scheme):
    page.emulate_media(color_scheme=scheme)
    expect(page.locator("h1")).to_have_css(
        "color", "rgb(236, 238, 242)" if scheme == "dark" else "rgb(27, 31, 39)"
    )
    ask(page, f"{IN_SURSILVAN} {IN_GERMAN}")
    for label in NAMES:
        page.locator(".part").first.evaluate("(part, label) => part.dataset.label = label", label)
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5, label
