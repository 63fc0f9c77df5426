from io import BytesIO

import pytest
from datasets import load_dataset
from datatrove.data import Document
from datatrove.executor import LocalPipelineExecutor
from datatrove.io import get_datafolder
from datatrove.pipeline.readers import JsonlReader, WarcReader
from datatrove.pipeline.writers import JsonlWriter
from helpers import GERMAN, PUTER, SURSILVAN, VALLADER, objects, write_jsonl
from saving import save
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from romansh_id.datatrove import CorpusWriter, PassageSplitter, VarietyFilter
from romansh_id.errors import InputError

EITHER = "üna bella baselgia ed üna scoula"  # Puter or Vallader
HALF = "Jeu hai legiu ier sera il cudisch «Die Geschichte von dem kleinen Hund» cun mes affons."


def verdicts(texts, **options):
    return VarietyFilter(**options).filter_batch([Document(text, "id") for text in texts])


def test_two_workers_filter_a_crawl(tmp_path, model):
    (tmp_path / "in").mkdir()
    for shard, text in enumerate([PUTER, SURSILVAN]):
        documents = [{"text": t, "language": "roh"} for t in (text, GERMAN)]
        write_jsonl(tmp_path / "in" / f"{shard}.jsonl", documents)
    kept, dropped = (
        JsonlWriter(str(tmp_path / name), compression=None) for name in ("kept", "dropped")
    )
    step = VarietyFilter(model=model, exclusion_writer=dropped)
    pipeline = [JsonlReader(str(tmp_path / "in")), step, kept]
    LocalPipelineExecutor(pipeline, tasks=2, workers=2, logging_dir=str(tmp_path / "logs")).run()

    def metadata(name):
        paths = sorted((tmp_path / name).iterdir())
        return [row["metadata"] for path in paths for row in objects(path.read_bytes())]

    assert [(m["variety"], m["language"]) for m in metadata("kept")] == [
        ("rm-puter", "roh"),
        ("rm-sursilv", "roh"),
    ]
    assert all(m["variety_score"] > 0.9 for m in metadata("kept"))
    assert [m["filter_reason"] for m in metadata("dropped")] == ["variety"] * 2


def test_the_default_is_the_strict_decision(model):
    texts = ["la casa", "la via", "in di", "da la", "a casa", "il tren", "la sera", "per la scola"]
    found = model.identify_many(texts)
    assert any(p.is_romansh and not p.is_surely_romansh for p in found)
    assert [verdict is True for verdict in verdicts(texts)] == [p.is_surely_romansh for p in found]
    assert [v is True for v in verdicts(texts, min_confidence=0)] == [p.is_romansh for p in found]


def test_a_threshold_applies_to_the_kept_labels_together(model):
    alone = model.identify(EITHER)
    least = (alone.confidence + alone.romansh_probability) / 2
    assert verdicts([EITHER], min_confidence=least) == [True]
    for keep in ([alone.label], None):
        assert verdicts([EITHER], keep=keep, min_confidence=least) == [(False, "variety_score")]


def test_other_labels_can_be_kept():
    assert verdicts([GERMAN, PUTER, SURSILVAN], keep=["de", "puter"]) == [
        *(True, True, (False, "variety"))
    ]
    assert verdicts([GERMAN, "la casa", ""], keep=None) == [True] * 3


def write_warc(path, pages):
    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=True)
        writer.write_record(writer.create_warcinfo_record(path.name, {"software": "test"}))
        for page in pages:
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
            url, body = f"http://example.org/{page.name}", BytesIO(page.read_bytes())
            writer.write_record(
                writer.create_warc_record(url, "response", body, http_headers=headers)
            )


@pytest.mark.parametrize("reader", [WarcReader, JsonlReader])
def test_two_workers_make_the_command_s_corpus(tmp_path, command, model, reader):
    documents = [[f"{GERMAN} {PUTER}", EITHER], [SURSILVAN, GERMAN], [SURSILVAN], [VALLADER, HALF]]
    pages = [save(tmp_path / "pages" / f"{n}.html", text) for n, text in enumerate(documents)]
    (tmp_path / "crawl").mkdir()
    for shard, own in enumerate([pages[:2], pages[2:]]):
        if reader is WarcReader:
            write_warc(tmp_path / "crawl" / f"{shard}.warc.gz", own)
        else:
            rows = [{"text": page.read_text("utf-8"), "id": page.name} for page in own]
            write_jsonl(tmp_path / "crawl" / f"{shard}.jsonl", rows)
    crawl, passages = str(tmp_path / "crawl"), str(tmp_path / "passages")
    steps = [reader(crawl), PassageSplitter(doubtful=True), JsonlWriter(passages)]
    splitting = LocalPipelineExecutor(steps, tasks=2, workers=2, start_method="spawn")
    steps = [JsonlReader(passages), CorpusWriter("of-steps")]
    LocalPipelineExecutor(steps, depends=splitting).run()
    command("-i", "pages", "--sort-into", "of-command")

    def corpus(name):
        return {
            (path.name, row["source"].rpartition("/")[2], *(row[key] for key in keys))
            for path in (tmp_path / name).glob("[!.]*json*")
            for row in objects(path.read_bytes())
        }

    keys = ["text", "confidence", "variety", "paragraph"]
    assert corpus("of-steps") == corpus("of-command")
    kept = load_dataset("./of-steps", split="train", cache_dir="cache")
    assert sorted(kept["text"]) == sorted([PUTER, EITHER, SURSILVAN, VALLADER])
    assert all(url.startswith("http://") for url in kept["url"]) == (reader is WarcReader)
    assert HALF in (tmp_path / "of-steps" / "doubtful.ndjson").read_text("utf-8")
    assert model.version in (tmp_path / "of-steps" / "README.md").read_text("utf-8")


def test_doubtful_passages_come_only_if_asked_for():
    assert [doc.text for doc in PassageSplitter().run([Document(f"{PUTER} {HALF}", "a")])] == [
        PUTER
    ]


def test_the_writer_takes_passages_that_0_2_0_split(tmp_path):
    metadata = {"variety": "rm-puter", "variety_score": 1.0, "source": "a"}
    CorpusWriter(tmp_path).run([Document(PUTER, "a/0", metadata=metadata)])
    assert objects((tmp_path / "rm-puter.jsonl").read_bytes())[0]["text"] == PUTER


def test_the_writer_refuses_what_it_cannot_do(tmp_path):
    with pytest.raises(InputError, match="tasks=1"):
        CorpusWriter(tmp_path).run([], world_size=2)
    with pytest.raises(InputError, match="is no passage"):
        CorpusWriter(tmp_path).run([Document(PUTER, "id")])
    without_score = {"variety": "rm-puter", "source": "a"}
    with pytest.raises(InputError, match="is no passage"):
        CorpusWriter(tmp_path).run([Document(PUTER, "id", metadata=without_score)])


@pytest.mark.parametrize("folder", ["memory://corpus", get_datafolder("memory://corpus")])
def test_the_writer_refuses_a_folder_that_is_not_local(folder):
    with pytest.raises(InputError, match="local folder"):
        CorpusWriter(folder)


def test_the_writer_empties_no_corpus(tmp_path):
    CorpusWriter(tmp_path).run(PassageSplitter().run([Document(PUTER, "id")]))
    with pytest.raises(InputError, match="no passage was kept"):
        CorpusWriter(tmp_path).run([])
    assert objects((tmp_path / "rm-puter.jsonl").read_bytes())[0]["text"] == PUTER
