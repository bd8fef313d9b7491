import io

import pytest

from core.errors import BadInput
from core.pairs import read_pairs
from core.spreadsheets import write_rows

GAMES = [("Paris, Texas", "Zebra"), ("Émile", "1984")]


def read(tmp_path, content):
    (tmp_path / "pairs").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_pairs(tmp_path / "pairs")


@pytest.mark.parametrize(
    "content",
    [
        "Paris, Texas\tZebra\nÉmile\t1984",
        "\ufeffParis, Texas\tZebra\r\n\r\n\t\r\nÉmile\t1984\r\n",
        '"Paris, Texas",Zebra\n,\nÉmile, 1984\n',
        "Paris, Texas;Zebra\rÉmile;1984\r",
        "sep=;\nStart;Goal\nParis, Texas;Zebra\nÉmile;1984\n",
        'My games\n\nround,Goal,Start page,notes\n1,Zebra,"Paris, Texas",hard\n2,1984,Émile,\n',
        "# a comment\nstart\tgoal\tclicks\nParis, Texas\tZebra\t3\nÉmile\t1984\t2\n",
        '{"start": "Paris, Texas", "goal": "Zebra"}\n{"start": "Émile", "goal": 1984}\n',
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    assert [pair[1:] for pair in read(tmp_path, content)] == [(*game, None) for game in GAMES]


def test_what_we_write_is_safe_in_a_spreadsheet_and_reads_back(tmp_path):
    games = [("=1+1", "-ism"), ('"Heroes" (song)', "'Allo 'Allo!"), ("'=x", "@")]
    write_rows(text := io.StringIO(), games, "\t")
    assert text.getvalue().startswith("'=1+1\t'-ism\n")
    assert [(pair.start, pair.goal) for pair in read(tmp_path, text.getvalue())] == games


def test_a_title_keeps_its_own_quotes(tmp_path):
    assert read(tmp_path, '"Heroes" (song)\tZebra')[0].start == '"Heroes" (song)'


def test_an_unquoted_comma_is_an_error_and_not_another_game(tmp_path):
    assert "3 cells" in read(tmp_path, "Paris, Texas,Zebra\nA,B\n")[0].error
    assert "3 cells" in read(tmp_path, "Zebra,September 11, 2001\nA,B\n")[0].error


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Paris, Texas;Zebra\n", "both a comma and a semicolon"),
        ("Zebra Africa\n", "no row with a start and a goal"),
        ("", "no row with a start and a goal"),
        ("Émile,Zebra".encode("cp1252"), "not UTF-8"),
        ("A,B".encode("utf-16"), "not UTF-8"),
    ],
)
def test_an_unreadable_file_names_the_cause(tmp_path, content, cause):
    with pytest.raises(BadInput, match=cause):
        read(tmp_path, content)
