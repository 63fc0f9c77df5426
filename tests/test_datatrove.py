import json

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter
from helpers import GERMAN, PUTER, SURSILVAN, write_jsonl

from romansh_id.datatrove import VarietyFilter


def test_two_workers_filter_a_crawl(tmp_path, model):
    (tmp_path / "in").mkdir()
    for shard, text in enumerate([PUTER, SURSILVAN]):
        documents = [{"text": t, "language": "roh"} for t in (text, GERMAN, "la chasa")]
        write_jsonl(tmp_path / "in" / f"{shard}.jsonl", documents)
    kept, dropped = (
        JsonlWriter(str(tmp_path / name), compression=None) for name in ("kept", "dropped")
    )
    step = VarietyFilter(min_confidence=0.9, model=model, exclusion_writer=dropped)
    pipeline = [JsonlReader(str(tmp_path / "in")), step, kept]
    LocalPipelineExecutor(pipeline, tasks=2, workers=2, logging_dir=str(tmp_path / "logs")).run()

    def metadata(name):
        paths = sorted((tmp_path / name).iterdir())
        return [json.loads(line)["metadata"] for p in paths for line in p.read_bytes().splitlines()]

    assert [(m["variety"], m["language"]) for m in metadata("kept")] == [
        ("rm-puter", "roh"),
        ("rm-sursilv", "roh"),
    ]
    assert all(m["variety_score"] > 0.9 for m in metadata("kept"))
    assert [m["filter_reason"] for m in metadata("dropped")] == ["variety", "variety_score"] * 2
