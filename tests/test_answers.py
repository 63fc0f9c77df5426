"""The command's answers beyond one label a row: thresholds, candidates and context."""

import csv
import random
import re

import pytest
from helpers import GERMAN, PUTER, SURSILVAN, VALLADER, objects, write_jsonl

SHARED = "üna bella baselgia"  # both Puter and Vallader


def lines(tmp_path, *texts, name="in.txt"):
    (tmp_path / name).write_text("\n".join([*texts, ""]), "utf-8")
    return name


def test_a_threshold_applies_to_the_kept_labels_together(command, tmp_path, model):
    doubt = model.identify(SHARED)
    threshold = (doubt.confidence + doubt.romansh_probability) / 2
    assert doubt.confidence < threshold
    common = ["-i", lines(tmp_path, SHARED, GERMAN), "--min-confidence", threshold, "--json"]

    def kept(labels):
        return [(row["text"], row["label"]) for row in objects(command(*common, "--keep", labels))]

    assert kept("romansh") == [(SHARED, doubt.label)]
    assert kept(doubt.label) == []
    assert kept("und") == [(SHARED, "und")]


def test_probability_shares_and_candidates_are_the_librarys(command, tmp_path, model):
    texts = [SHARED, f"{GERMAN} {GERMAN[:-1]} und morgen auch noch bleibst. {SURSILVAN}", ""]
    options = ["-i", lines(tmp_path, *texts), "--romansh-probability", "--shares", "--candidates"]
    for row, p in zip(
        objects(command(*options, "--top", 3, "--json")), map(model.identify, texts), strict=True
    ):
        assert row["romansh_probability"] == pytest.approx(p.romansh_probability, abs=1e-4)
        assert row["shares"] == pytest.approx(p.shares, abs=1e-4)
        assert row["candidates"] == p.candidates
        label, value = [*p.probabilities.items(), *[("und", 0)] * 3][2]
        assert (row["label_3"], row["confidence_3"]) == (label, round(value, 4))
    short, mixed, _ = (line.split("\t") for line in command(*options).splitlines())
    assert {"rm-puter", "rm-vallader"} <= set(short[4].split())
    assert re.fullmatch(r"de 0\.\d\d; rm-sursilv 0\.\d\d", mixed[3])


@pytest.mark.parametrize("separator", ",;\t")
def test_listings_stay_in_their_cells(command, tmp_path, separator):
    text = f'{SURSILVAN}\r\n"{GERMAN}";\t'
    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([["id", "text"], [1, text]])
    command("-i", "in.csv", "--segment", "--explain", "--shares", "-o", "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        [row] = csv.DictReader(file, delimiter=separator)
    assert (row["text"], None in row) == (text, False)
    assert row["spans"].endswith(f' "\\"{GERMAN}\\";\\t"')


def test_a_short_row_follows_its_own_chat_and_its_own_file(command, tmp_path):
    turns = [(1, PUTER), (2, VALLADER)] * 4 + [(1, SHARED), (2, SHARED), (1, "")]
    write_jsonl(tmp_path / "in.jsonl", [{"Chat": chat, "text": text} for chat, text in turns])
    rows = objects(command("-i", "in.jsonl", "--context", "chat"))
    assert [row["label"] for row in rows[-3:]] == ["rm-puter", "rm-vallader", "und"]
    first = lines(tmp_path, *[PUTER] * 4, SHARED, name="a.txt")
    second = lines(tmp_path, SHARED, *[VALLADER] * 4, name="b.txt")
    rows = objects(command("-i", first, second, "--context", "--json"))
    assert [row["label"] for row in rows] == ["rm-puter"] * 5 + ["rm-vallader"] * 5
    with pytest.raises(SystemExit, match="no column 'room'"):
        command("-i", "in.jsonl", "--context", "room")


def test_batches_and_workers_change_no_answer_in_context(command, tmp_path, model, monkeypatch):
    rng, texts = random.Random(0), []
    while len(texts) < 40_000:
        texts += rng.choices([rng.choice([PUTER, VALLADER, GERMAN]), SHARED, "la", ""], k=9)
    expected = model.identify_many(texts, context=True)
    name = lines(tmp_path, *texts)
    for block_bytes, parallel_from in [(1 << 18, 10**9), (5_000, 0)]:
        monkeypatch.setattr("romansh_id.formats.input_file._BLOCK_BYTES", block_bytes)
        monkeypatch.setattr("romansh_id.pipeline.rows.PARALLEL_FROM", parallel_from)
        rows = objects(command("-i", name, "--context", "--json"))
        assert [row["label"] for row in rows] == expected.labels
        assert [row["confidence"] for row in rows] == expected.confidences.round(4).tolist()


def test_context_is_not_for_one_text(command):
    with pytest.raises(SystemExit, match=r"^2$"):
        command(PUTER, "--context")
