import io

import pytest

from games.textfile import open_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_alike(encoding, mark, end):
    saved = f"{mark}one{end}Zoë 🚢{end}".encode(encoding)
    assert list(open_text(io.BytesIO(saved))) == ["one\n", "Zoë 🚢\n"]


@pytest.mark.parametrize(("saved", "text"), [(b"", ""), (b"a", "a"), (b"a\xffb", "a\ufffdb")])
def test_short_and_broken_files_still_read(saved, text):
    assert open_text(io.BytesIO(saved)).read() == text


def test_a_long_file_is_not_read_all_at_once():
    stream = io.BytesIO(b"line\n" * 1_000_000)
    text = open_text(stream)
    assert text.readline() == "line\n"
    assert stream.tell() < 500_000
