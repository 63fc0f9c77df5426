"""Paragraphs saved in each format that `--sort-into` reads, for its benchmark and its tests."""

import csv
import json
import textwrap
from collections.abc import Callable
from html import escape
from importlib.resources import files
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import docx
import pandas as pd
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from romansh_id.formats.input_file import compression_of, packed

MENU = ("Startseite", "Gemeinde", "Verwaltung", "Schule", "Tourismus", "Kontakt", "Impressum")
FOOTER = "Alle Rechte vorbehalten"
_FONT = files("matplotlib") / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf"
_OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"
pdfmetrics.registerFont(ttfonts.TTFont("DejaVu", str(_FONT)))


def hyphenated(paragraph: str, width: int) -> list[str]:
    """Wrapped lines, which end in half a word where that fills them better."""
    lines = [""]
    for word in paragraph.split():
        room = width - len(lines[-1]) - 1
        if len(word) <= room or not lines[-1]:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
        elif word.isalpha() and word.islower() and 4 <= room <= len(word) - 3:
            lines[-1] += f" {word[: room - 1]}-"
            lines.append(word[room - 1 :])
        else:
            lines.append(word)
    return lines


def _elements(pattern: str, paragraphs: list[str]) -> str:
    return "\n".join(pattern.format(escape(paragraph)) for paragraph in paragraphs)


def _write(path: Path, text: str) -> None:
    with path.open("wb") as file, packed(file, compression_of(path), "wb") as stream:
        stream.write(text.encode())


def _html(path: Path, paragraphs: list[str]) -> None:
    styles = "".join(f".col-{n} {{ width: {n}%; margin: 0 auto }}\n" for n in range(100))
    script = "".join(f"items[{n}].addEventListener('click', openMenu);\n" for n in range(100))
    menu = _elements('<li class="item"><a href="/"><span>{}</span></a></li>', list(MENU))
    body = _elements('<div class="row"><div class="col-80"><p>{}</p></div></div>', paragraphs)
    _write(
        path,
        f'<!DOCTYPE html><html><head><meta charset="utf-8"><style>{styles}</style></head><body>'
        f"<nav><ul>{menu}</ul></nav><main>{body}</main><footer>{FOOTER}</footer>"
        f"<script>{script}</script></body></html>",
    )


def _docx(path: Path, paragraphs: list[str]) -> None:
    document = docx.Document()
    for paragraph in paragraphs:
        runs = document.add_paragraph()
        for start in range(0, len(paragraph), 40):  # Word cuts a text wherever it was edited
            runs.add_run(paragraph[start : start + 40]).font.name = "Arial"
    document.save(str(path))


def _odt(path: Path, paragraphs: list[str]) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text", ZIP_STORED)
        archive.writestr(
            "content.xml",
            f'<office:document-content xmlns:office="{_OPEN_DOCUMENT}:office:1.0" '
            f'xmlns:text="{_OPEN_DOCUMENT}:text:1.0"><office:body><office:text>'
            f"{_elements('<text:p>{}</text:p>', paragraphs)}"
            "</office:text></office:body></office:document-content>",
        )


def _pdf(path: Path, paragraphs: list[str]) -> None:
    canvas = Canvas(str(path), initialFontName="DejaVu", initialFontSize=10)
    height = 780
    for paragraph in paragraphs:
        for line in hyphenated(paragraph, 60):
            if height < 80:
                canvas.drawString(290, 40, str(canvas.getPageNumber()))
                canvas.showPage()
                height = 780
            canvas.drawString(70, height, line)
            height -= 13
        height -= 7
    canvas.drawString(290, 40, str(canvas.getPageNumber()))
    canvas.save()


def _subtitles(path: Path, paragraphs: list[str]) -> None:
    cues, comma = (["WEBVTT\n"], ".") if ".vtt" in path.suffixes else ([], ",")
    for paragraph in paragraphs:
        lines = textwrap.wrap(paragraph, 40, break_long_words=False, break_on_hyphens=False)
        for start in range(0, len(lines), 2):
            time = f"00:{len(cues) // 60 % 60:02}:{len(cues) % 60:02}{comma}"
            said = escape("\n".join(lines[start : start + 2]), quote=False)
            cues.append(f"{len(cues) + 1}\n{time}000 --> {time}900\n{said}\n")
    _write(path, "\n".join(cues))


def _text(path: Path, paragraphs: list[str]) -> None:
    _write(path, "\n\n".join("\n".join(hyphenated(text, 72)) for text in paragraphs) + "\n")


def _tei(path: Path, paragraphs: list[str]) -> None:
    header = f"<teiHeader><fileDesc><p>{FOOTER}</p></fileDesc></teiHeader>"
    body = f"<text><body>{_elements('<p>{}</p>', paragraphs)}</body></text>"
    _write(path, f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}{body}</TEI>')


def _tmx(path: Path, paragraphs: list[str]) -> None:
    units = _elements('<tu><tuv xml:lang="und"><seg>{}</seg></tuv></tu>', paragraphs)
    _write(path, f'<tmx version="1.4"><header/><body>{units}</body></tmx>')


def _xliff(path: Path, paragraphs: list[str]) -> None:
    units = _elements("<trans-unit><source/><target>{}</target></trans-unit>", paragraphs)
    _write(path, f'<xliff version="1.2"><file><body>{units}</body></file></xliff>')


def _json_lines(path: Path, paragraphs: list[str]) -> None:
    """As in a crawl: the whole document is one row."""
    _write(path, json.dumps({"text": "\n".join(paragraphs)}) + "\n")


def _table(path: Path, paragraphs: list[str]) -> None:
    table = pd.DataFrame({"id": range(len(paragraphs)), "text": paragraphs})
    if path.suffix == ".xlsx":
        table.to_excel(path, index=False)
    else:
        _write(path, table.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC))


def _parquet(path: Path, paragraphs: list[str]) -> None:
    pd.DataFrame({"text": ["\n".join(paragraphs)]}).to_parquet(path)


SAVERS: dict[str, Callable[[Path, list[str]], None]] = {
    ".html": _html,
    ".docx": _docx,
    ".pdf": _pdf,
    ".odt": _odt,
    ".srt": _subtitles,
    ".vtt": _subtitles,
    ".md": _text,
    ".txt": _text,
    ".xml": _tei,
    ".tmx": _tmx,
    ".xliff": _xliff,
    ".html.gz": _html,
    ".jsonl.zst": _json_lines,
    ".csv.gz": _table,
    ".xlsx": _table,
    ".parquet": _parquet,
}


def save(path: Path, paragraphs: list[str]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    SAVERS["".join(path.suffixes).lower()](path, paragraphs)
    return path
