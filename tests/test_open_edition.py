"""The readers of the open edition's sources, on invented files in their shape."""

import bz2
import hashlib
import io
import json
from zipfile import ZipFile

import openpyxl
import pytest

from romansh_id.kit.benchmark import download, licences
from romansh_id.kit.benchmark.assembly import assemble
from romansh_id.kit.benchmark.download import Pin, Upstream
from romansh_id.kit.benchmark.editions import Request
from romansh_id.kit.benchmark.rows import TEST_A, TEST_B, TEST_C, TEST_D, TRAIN, VALIDATION, Entry
from romansh_id.kit.benchmark.sources import (
    hunspell,
    ladin_wikipedia,
    mediomatix,
    names,
    sentence_lists,
    sphinx,
    unilex,
    wmt24pp,
)
from romansh_id.labels import VARIETIES

DOCUMENTS = {
    "news": ["early", "late"],
    "speech": ["talk"],
    "literary": ["tale"],
    "social": ["post"],
}
AFFIXES = "SET UTF-8\nPFX A Y 2\nPFX A 0 l' [aeiou]\nPFX A 0 L' [aeiou]\nSFX B Y 1\nSFX B a el a\n"
LADIN = "Chësta frasa inventeda à plu de cin paroles curtes y vën dan la segonda te na plata."
CATALOGUE = """\
msgid ""
msgstr "Last-Translator: Nobody Real\\n"

msgid "Saved %s files"
msgstr "{}"

msgid "Not translated"
msgstr ""

#~ msgid "Old message"
#~ msgstr "Alte Meldung"
"""
PLACES = "country_code,place,state_code\nCH,Valletg,GR\nCH,Oberdorfli,ZH\nIT,Borgofinto,GR\n"
NAMES = [
    f"{start}{end}" for start in ("Ba", "Cle", "Do", "Fi", "Gu") for end in ["ro", "na", "lo", "mi"]
]


def two_sentences(document, language):
    code = language.removeprefix("rm-")
    return f"Prim {document} {code}. Segund {document} {code}."


def workbook(variety, only_translation=False, translated=True):
    book = openpyxl.Workbook()
    for domain, documents in DOCUMENTS.items():
        rows = [["English", "German", "translation", "document_id"]]
        for name in documents:
            translation = two_sentences(name, variety) if translated else None
            rows += [[two_sentences(name, "en"), two_sentences(name, "de"), translation, name]]
            rows += [[None] * 4]
        sheet = book.create_sheet(domain)
        for row in rows[:-1]:
            sheet.append(row[2:3] if only_translation else row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def wikipedia(*pages):
    xml = "".join(
        f"<page><ns>{space}</ns><id>{number}</id><revision><text>{text}</text></revision></page>"
        for number, (space, text) in enumerate(pages)
    )
    return bz2.compress(f'<mediawiki xmlns="urn:export">{xml}</mediawiki>'.encode())


def zipped(name, text):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return content.getvalue()


def invented_files():
    """Source, language, file name and content."""
    yield "wmt24pp", "-", "split.json", json.dumps({"first_half": ["early"], "second_half": []})
    for variety in VARIETIES:
        is_draft = variety == "rm-sutsilv"
        yield "wmt24pp", variety, f"{variety}.xlsx", workbook(variety, translated=not is_draft)
        yield "hunspell", variety, f"{variety}.dic", "3\naua/A\nchanta/B\nvegn/B\n"
        yield "hunspell", variety, f"{variety}.aff", AFFIXES
    yield "wmt24pp", "rm-sutsilv", "final.xlsx", workbook("rm-sutsilv", only_translation=True)
    yield "mediomatix-test", "rm-puter", "test.puter", "2a) Legia il text.\nScriva üna frasa.\n"
    yield "mediomatix-test", "rm-vallader", "test.vallader", "b) Legia la poesia.\n\n"
    chapter = {"rm-puter": ["Quinta!", None], "rm-sursilv": None, "rm-vallader": ["1) Chanta!"]}
    yield "mediomatix-chapters", "-", "3-chapter.jsonl", json.dumps(chapter) + "\n"
    frequencies = "Form\tFrequency\n\n# Corpus-Size: 2000000\n\nla\t50000000\nd’eira\t100\n"
    yield "unilex", "rm-puter", "puter.txt", frequencies
    yield "common-voice", "rm-sursilv", "sursilv.txt", "Oz plova ei.\n"
    yield "common-voice", "fr", "fr.txt", "Il pleut ce matin.\n"
    yield "tatoeba", "la", "la.txt", "Hodie pluit.\n"
    for language in ("fur", "vec"):
        lines = "".join(f"Rie {'a' * number} {language}\n" for number in range(1, 22))
        yield "oldi-seed", language, language, lines
    pages = [
        (0, LADIN.replace("frasa", "[[Frasa|frasa]]") + "&lt;ref&gt;Na funtana&lt;/ref&gt;"),
        (0, LADIN.replace("Chësta", "Chëla")),
        (
            0,
            "Tl Grijon vëniel rujenà n auter lingaz, y tlo ie n tòch lonch che ne conta.",
        ),
        (
            4,
            "Na plata de servisc ne conta nia, nce sce la ie longia assé per vester n paragraf.",
        ),
    ]
    yield "ladin-wikipedia", "lld", "dump.xml.bz2", wikipedia(*pages)
    yield "sphinx-messages", "de", "de.po", CATALOGUE.format("%s Dateien gesichert")
    yield "sphinx-messages", "it", "it.po", CATALOGUE.format("Saved %s files")
    yield "sphinx-code", "-", "a.css", "p { color: red; }\n"
    yield "sphinx-code", "-", "b.py", "import this_one\nprint(that_one)\n"
    code = (
        f"raise SystemExit\nfirst_names_male = {NAMES}\nlast_names = {[n + 'tti' for n in NAMES]}\n"
    )
    yield "faker-names", "-", "names.py", code + "prefixes = ['Dott.']\n"
    yield "geonames-places", "-", "places.zip", zipped("places.csv", PLACES)
    yield "licence", "-", "LICENSE", "Copyright of an invented source"


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    pins = []
    for source, language, name, content in invented_files():
        content = content if isinstance(content, bytes) else content.encode()
        (tmp_path / name).write_bytes(content)
        pins.append(Pin(source, language, hashlib.sha256(content).hexdigest(), name))
    for module in (download, licences):
        monkeypatch.setattr(module, "pins", lambda: pins)
    return Upstream(str(tmp_path))


def test_wmt_documents_go_to_one_part_in_all_languages_and_posts_stay_whole(upstream):
    rows = list(wmt24pp.read(upstream))
    parts = {"early": TRAIN, "late": TEST_A, "talk": TEST_B, "tale": VALIDATION, "post": TEST_D}
    for variety in VARIETIES:  # Sutsilvan too, which only its second workbook has
        own = [row for row in rows if row.language == variety]
        assert {row.document: row.part for row in own} == parts
        texts = {name: [row.text for row in own if row.document == name] for name in parts}
        assert texts["post"] == [two_sentences("post", variety)]
        assert len(texts["late"]) == 2
        assert " ".join(texts["late"]) == two_sentences("late", variety)
    german = {row.document: row.part for row in rows if row.language == "de"}
    assert german == {name: ("other", part.split) for name, part in parts.items()}


def test_schoolbook_lines_are_aligned_and_lose_their_exercise_numbers(upstream):
    rows = [(r.part, r.language, r.text.strip(), r.document) for r in mediomatix.read(upstream)]
    assert rows == [
        (TEST_C, "rm-puter", "Legia il text.", "mediomatix-test-1"),
        (TEST_C, "rm-puter", "Scriva üna frasa.", "mediomatix-test-2"),
        (TEST_C, "rm-vallader", "Legia la poesia.", "mediomatix-test-1"),
        (TEST_C, "rm-vallader", "", "mediomatix-test-2"),
        (TRAIN, "rm-puter", "Quinta!", "mediomatix-chapter-3"),
        (TRAIN, "rm-vallader", "Chanta!", "mediomatix-chapter-3"),
    ]


def test_a_dictionary_gives_its_forms_its_elided_words_and_verbs_with_pronouns(upstream):
    words = [entry.word for entry in hunspell.read(upstream) if entry.language == "rm-puter"]
    assert words == ["l'", "aua", "chanta", "chantel", "vegn"]


def test_frequencies_per_billion_become_counts(upstream):
    assert list(unilex.read(upstream)) == [
        Entry("la", "rm-puter", 100_000, False),
        Entry("d’eira", "rm-puter", 1, False),
    ]


def test_romansh_sentence_lists_are_for_training_only(upstream):
    rows = [(r.language, r.source.name, r.part.config) for r in sentence_lists.read(upstream)]
    assert rows[:3] == [
        ("rm-sursilv", "common-voice", "train"),
        ("fr", "common-voice", "other"),
        ("la", "tatoeba", "other"),
    ]


def test_parallel_lines_share_their_document(upstream):
    for language in ("fur", "vec"):
        documents = [
            row.document for row in sentence_lists.read(upstream) if row.language == language
        ]
        assert documents == ["oldi-seed-0"] * 20 + ["oldi-seed-1"]


def test_wikipedia_gives_prose_without_markup_stubs_or_pages_on_romansh(upstream):
    assert [row.text for row in ladin_wikipedia.read(upstream)] == [LADIN]


def test_messages_stay_with_their_translations_and_code_is_split_by_file(upstream):
    rows = list(sphinx.read(upstream))
    messages = {row.text: row for row in rows if row.kind == "message"}
    assert {text: row.language for text, row in messages.items()} == {
        "Saved %s files": "en",
        "%s Dateien gesichert": "de",
        "Not translated": "en",
    }
    assert messages["Saved %s files"].document == messages["%s Dateien gesichert"].document
    assert [row.part.split for row in rows if row.kind == "code"] == ["train", "test", "test"]


def test_names_are_read_without_running_the_code_and_stay_in_one_split(upstream):
    splits = {}
    for row in (row for row in names.read(upstream) if row.kind == "person"):
        for name in row.text.replace(",", " ").replace(";", " ").replace("&", " ").split():
            splits.setdefault(name, set()).add(row.part.split)
    assert splits.keys() == {*NAMES, *(name + "tti" for name in NAMES)}
    assert {len(found) for found in splits.values()} == {1}


def test_places_in_the_grisons_are_never_tested_on(upstream):
    rows = {row.text: row for row in names.read(upstream)}
    assert [name for name, row in rows.items() if row.kind == "place"] == [
        "Borgofinto",
        "Oberdorfli",
    ]
    assert (rows["Valletg"].kind, rows["Valletg"].part.split) == ("grisons-place", "train")


def test_the_edition_is_assembled_with_every_source_and_its_licence(upstream):
    tables, _, facts, licence_file = assemble(Request(mirror=upstream.mirror))
    assert facts["counts"]["test-a/test"] == dict.fromkeys(VARIETIES, 2)
    assert "d'eira" in set(tables["lexicon", "train"].word)
    assert len(facts["sources"]) == 12
    for source in facts["sources"]:
        assert not licences.is_restricted(source["license"])
        assert f"{source['name']}: {source['license']}. {source['credit']}" in licence_file
    assert "Copyright of an invented source" in licence_file
