"""The leaderboard as HTML: a table per track, the systems, and their confusion matrices."""

import pandas as pd

from romansh_id.demo.markup import Html, joined, menu, note, tag
from romansh_id.kit.evaluation.leaderboard import Leaderboard
from romansh_id.kit.evaluation.results import confusion

_GUIDE = (
    "The test sets hold news (test-a), speech (test-b), schoolbooks (test-c) and social media "
    "(test-d). The systems are described below the tables."
)


def board_html(board: Leaderboard) -> Html:
    """`static/board.js` brings it to life."""
    if not board.configs:
        return tag("div", note("No system has been scored yet."), class_="romansh")
    content = [note(_GUIDE), tracks_html(board), _systems(board), _matrices(board)]
    return tag("div", *content, class_="romansh stack", id="board")


def tracks_html(board: Leaderboard, only_with: str | None = None) -> Html:
    """With `only_with`, the tracks in which that system takes part, and its row marked."""
    content = []
    for track in board.tracks():
        if only_with is None or only_with in set(track.table["System"]):
            table = table_html(track.table, "System", track.title, marked=only_with)
            content += [tag("h3", track.title), note(track.explanation), table]
    return joined(content)


def table_html(table: pd.DataFrame, names: str, title: str, marked: str | None = None) -> Html:
    """The column `names` stays in sight when the table scrolls sideways."""
    header = []
    for column in table.columns:
        header.append(tag("th", column, scope="col", class_="row-name" if column == names else ""))
    rows = []
    for row in table.astype(str).to_dict("records"):
        cells = [_row_name(v) if column == names else tag("td", v) for column, v in row.items()]
        rows.append(tag("tr", *cells, class_="yours" if row[names] == marked else ""))
    return _scrolling(title, [tag("tr", *header)], rows)


def _row_name(name: str) -> Html:
    return tag("th", name, scope="row", class_="row-name")


def _scrolling(title: str, head: list[Html], rows: list[Html]) -> Html:
    table = tag("table", tag("thead", *head), tag("tbody", *rows))
    return tag("div", table, class_="figures", tabindex="0", role="group", aria_label=title)


def _systems(board: Leaderboard) -> Html:
    entries = []
    for name, description in board.training_data().to_numpy():
        entries += [tag("dt", name), tag("dd", *_with_code(description))]
    about = note(
        "What each is and learned from. Names like ",
        tag("code", "train"),
        " are parts of the benchmark.",
    )
    return joined([tag("h3", "The systems"), about, tag("dl", *entries, id="systems")])


def _with_code(markdown: str) -> list[str]:
    """Every second piece stood between backticks."""
    pieces = markdown.split("`")
    return [tag("code", piece) if number % 2 else piece for number, piece in enumerate(pieces)]


def _matrices(board: Leaderboard) -> Html:
    """All are in the page, and all but one hidden, so that choosing needs no server."""
    entries = {name: result for name, result in board.entries.items() if result["scores"]}
    first = (next(iter(entries)), board.configs[0])
    matrices = []
    for system, result in entries.items():
        for config in board.configs:
            if config in result["scores"]:
                matrix = _matrix(confusion(result, config))
            else:
                matrix = note("This system was not scored on that set.")
            hidden = {} if (system, config) == first else {"hidden": ""}
            matrices.append(
                tag("div", matrix, class_="matrix", data_system=system, data_set=config, **hidden)
            )
    menus = [
        menu("System", {name: name for name in entries}, first[0]),
        menu("Test set", {config: config for config in board.configs}, first[1]),
    ]
    return tag(
        "div",
        tag("h3", "What is taken for what"),
        note("Numbers of texts. The stronger the shade, the larger the cell's share of its row."),
        tag("div", *menus, class_="menus"),
        *matrices,
        class_="matrices stack",
    )


def _matrix(counts: pd.DataFrame) -> Html:
    axis = tag("th", "The system's answer", colspan=str(len(counts.columns)), scope="colgroup")
    answers = [tag("th", answer, scope="col") for answer in counts.columns]
    head = [
        tag("tr", tag("th", class_="row-name"), axis),
        tag("tr", tag("th", "True variety", scope="col", class_="row-name"), *answers),
    ]
    rows = []
    for truth, row in counts.iterrows():
        # The square root lets the few mistakes show beside the many right answers.
        shades = (row / row.sum()) ** 0.5
        cells = [tag("td", str(row[k]), style=f"--shade:{shades[k]:.0%}") for k in counts.columns]
        rows.append(tag("tr", _row_name(truth), *cells))
    return _scrolling("Confusion matrix", head, rows)
