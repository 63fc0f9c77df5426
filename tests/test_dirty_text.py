"""Text as it really comes. Every sentence and name here is model-written."""

import html.entities

import pytest
from helpers import GERMAN, PUTER, SURMIRAN, SURSILVAN, VALLADER

from romansh_id import identify, identify_many
from romansh_id.labels import VARIETIES
from romansh_id.text import without_umlauts

SENTENCES = [SURSILVAN, PUTER, VALLADER, SURMIRAN, GERMAN, "Tge è capità là ier saira?"]


def as_entities(text):
    names = html.entities.codepoint2name
    return "".join(f"&{names[ord(c)]};" if not c.isascii() else c for c in text)


DAMAGE = {
    "entities": as_entities,
    "entities escaped twice": lambda text: as_entities(text).replace("&", "&amp;"),
    "numbered entities": lambda text: "".join(f"&#{ord(c)};" for c in text),
    "no-break spaces": lambda text: text.replace(" ", "&nbsp;"),
    "tags": lambda text: f'<p class="main text">{text.replace(" ", " <b></b>")}</p>',
    "a page": lambda text: f"<style>p {{ color: red }}</style><div id=content>{text}</div>",
    "mojibake": lambda text: text.encode().decode("latin-1"),
    "Mac mojibake": lambda text: text.encode().decode("mac-roman"),
    "terminal colours": lambda text: f"\x1b[1;31m{text}\x1b[0m",
    "quoted Greek": lambda text: f"{text} (καλημέρα σε όλους σας)",
    "quoted Chinese": lambda text: f"北京: {text}",
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("text", SENTENCES)
def test_damage_changes_nothing(damage, text):
    assert identify(DAMAGE[damage](text)).probabilities == identify(text).probabilities


def test_offsets_point_into_the_text_as_given(model):
    text = "<p>Che&nbsp;bel cha t&uuml; est cÃ²</p>"
    assert [word.word for word in model.explain(text)][1:] == [
        "bel",
        "cha",
        "t&uuml;",
        "est",
        "cÃ²",
    ]


def test_lengthened_letters_and_typed_umlauts_keep_the_label():
    assert identify("Jeu sun fetg cuntentaaaa ooooz").label == "rm-sursilv"
    lengthened, plain = (identify(t, "romansh") for t in ("beeeella chasaaa", "bella chasa"))
    # The longer text has another prior, and each prior is rounded.
    assert lengthened.probabilities == pytest.approx(plain.probabilities, abs=0.005)
    assert identify(without_umlauts("Eau d'he ün cudesch per tü")).label == "rm-puter"


@pytest.mark.parametrize(
    "text",
    [
        "<div><br></div>",
        "max_len = get_size(buf)",
        "%s %d {0} {name}",
        "12 km, 5 kg, Fr. 3.50",
        "2a 3a 4a",
        "C H A S A  D A  S C O L A",
        "bla " * 20,
        "cha cha cha",
        "Casutt Bezzola",
        "Zernez, Sedrun, Savognin",
    ],
)
def test_what_is_no_evidence_is_undetermined(text):
    p = identify(text)
    assert (p.label, p.romansh_probability, p.shares) == ("und", 0, {})


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Mengia Caduff und Flurin Cadonau siegen in Zuoz", "de"),
        ("Mit dem Velo von Zernez über Susch zum Piz Linard", "de"),
        ("We spent the whole week in these places:\nSent\nScuol\nS-chanf\nZuoz\nLa Punt", "en"),
        ("Die Ausstellung in der Chasa Cumünala öffnet", "de"),
        ("Meeting at the Chesa Veglia in Samedan", "en"),
        ("Verschiebe %s nach %s", "de"),
    ],
)
def test_names_and_placeholders_do_not_make_a_text_romansh(text, label):
    assert identify(text).label == label


@pytest.mark.parametrize("text", ["Marco", "Taxi", "Film", "Radio", "OK", "if a in b: return c"])
def test_international_words_are_not_romansh(text):
    assert not identify(text).is_romansh


@pytest.mark.parametrize(
    "text", ["Allegra", "Bun di", "Bien di, Anna!", "Buna saira", "Grazia fitg", "despotica"]
)
def test_greetings_and_dictionary_words_are_romansh(text):
    assert identify(text).is_romansh


@pytest.mark.parametrize("hyphen", ["-\n", "-\r\n  ", "- ", "\u00ad\n", "¬\n", "-"])
def test_a_broken_word_is_read_whole(hyphen):
    text = "La su|prastonza ha deci|diu da sa|nar la via."
    assert identify(text.replace("|", hyphen)) == identify(text.replace("|", ""))


def test_a_hyphen_that_is_meant_stays(model):
    words = [word.word for word in model.explain("Ein- und Ausgang, mas-chel")]
    assert words == ["Ein", "und", "Ausgang", "mas", "chel"]


def test_letters_speak_for_words_that_are_unknown():
    assert identify("Ilsaffons einvegni acasa cunlur geniturs.").label == "rm-sursilv"
    assert identify("Ilg babb ha dau alls affonts in cudisch da la baselgia veglia.").is_romansh
    assert identify("DieKinder sindgestern nachHause gekommen.").label == "de"


def test_stress_marks_do_not_hide_a_known_word(model):
    assert identify("Ìls àffons mòndan bùca a scóla òz.").label == "rm-sursilv"
    assert identify("Dìe Kìnder gèhen hèute nìcht zùr Schùle.").label == "de"
    assert not model.check("Ils affons van a chàsa oz.", "rm-sursilv")  # no dictionary has it


@pytest.mark.parametrize(
    "text", ["Das Konzert ist in der Chesa da cumün.", "Die Chasa da scoula wird saniert"]
)
def test_a_foreign_sentence_around_a_name_is_not_surely_romansh(text):
    assert not identify(text).is_surely_romansh


def test_a_long_passage_in_another_script_is_no_quotation():
    russian = "Завтра утром мы все вместе поедем в горы и останемся там до вечера."
    assert "other" in identify(f"{SURSILVAN} {PUTER} {VALLADER} {SURMIRAN} {russian}").shares


@pytest.mark.parametrize("word", ["Jahr", "Schule", "Gemeinde", "Frau", "hello", "yes"])
def test_a_word_that_often_has_a_capital_is_no_name(word):
    assert identify(word).label in ("de", "en", "other")


def test_names_still_choose_among_the_varieties():
    assert identify("Zernez", labels="romansh").label in VARIETIES


def test_whether_it_is_romansh_is_a_question_of_its_own():
    p = identify("üna bella baselgia")
    assert p.confidence < 0.8 < 0.95 < p.romansh_probability
    assert p.romansh_probability == pytest.approx(sum(map(p.probabilities.get, VARIETIES)))
    assert p.is_surely_romansh
    many = identify_many([PUTER, GERMAN, None, "la"])
    assert many.surely_romansh.tolist() == [True, False, False, False]
    assert many.romansh_probabilities.tolist() == [p.romansh_probability for p in many]


@pytest.mark.parametrize(
    "text",
    [
        "Мы вчера ужинали в маленьком горном ресторане Ustria dalla Posta",
        "Вчера мы были в ресторане Ustria",
        "Η λέξη chasa σημαίνει σπίτι",
        "我们昨天在山上的餐厅吃饭 Chasa Cumünala",
    ],
)
def test_a_romansh_name_does_not_make_another_script_a_quotation(text):
    assert not identify(text).is_surely_romansh


def test_a_name_is_one_after_a_quotation_mark():
    assert identify("Konzert in der «Chasa Cumünala»") == identify("Konzert in der Chasa Cumünala")


def test_a_stop_without_its_space_loses_no_word():
    assert identify("Jeu sun cheu.Ti eis leu") == identify("Jeu sun cheu. Ti eis leu")
