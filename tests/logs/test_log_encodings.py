import gzip
import io
import random
import re

import pytest

from ambiguity_lab import InputError
from ambiguity_lab.logs.reader import Log
from ambiguity_lab.logs.vocabulary import LIMITS
from logs.log_files import json_lines, layout, problems, read, texts, zipped

WESTERN = ["Résumé the café’s menu.", "Don’t send it", "Größe ändern: 20 €"]
JAPANESE = ["この表を要約して。", "ソフトの①を削除", "ありがとう"]
WRITERS = {
    "log.txt": lambda rows: "".join(f"{row}\n" for row in rows),
    "log.csv": lambda rows: "id,prompt\n" + "".join(f'7,"{row}"\n' for row in rows),
    "log.jsonl": lambda rows: json_lines(*({"prompt": row} for row in rows)),
    "log.json": lambda rows: "[\n" + ",\n".join(f'"{row}"' for row in rows) + "\n]",
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    ("rows", "encoding"),
    [(WESTERN, e) for e in [*UNICODE, "cp1252"]] + [(JAPANESE, e) for e in [*UNICODE, "cp932"]],
)
def test_every_encoding_and_line_end_reads_as_the_clean_file(name, rows, encoding):
    clean = WRITERS[name](rows)
    assert texts(clean, name) == rows
    for line_end in ("\n", "\r\n", "\r"):
        assert read(clean.replace("\n", line_end).encode(encoding), name) == read(clean, name)


@pytest.mark.parametrize(
    ("last", "encoding"),
    [
        ("Don’t", "cp1252"),
        ("élan", "cp1252"),
        ("ça va", "cp1252"),
        ("要約して", "cp932"),
        ("Refund £20", "cp1252"),
        ("Acme® Pro™", "cp1252"),
        ("½ cup × 2", "cp1252"),
        ("xééy", "utf-8"),
        ("→", "utf-8"),
        ("Đề nghị được sửa đổi", "utf-8"),
    ],
)
def test_the_encoding_is_found_however_late_it_first_shows(last, encoding):
    assert texts(("Explain tides\n" * 30_000 + last).encode(encoding))[-1] == last


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Переведи этот текст на английский язык", "cp1251"),
        ("Переведи это", "cp1251"),
        ("请把这份报告翻译成英文\n删除昨天的备份文件", "gbk"),
        ("この文章を要約してください", "euc-jp"),
        ("이 문서를 요약해 주세요", "euc-kr"),
    ],
)
def test_an_uncertain_encoding_is_asked_for_and_then_used(text, encoding):
    with pytest.raises(InputError, match=r"Save it as UTF-8.*--encoding"):
        read(text.encode(encoding))
    assert texts(text.encode(encoding), encoding=encoding) == text.splitlines()


@pytest.mark.parametrize("encoding", ["klingon", "zip", "utf-8\0"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(InputError, match="not the name of a text encoding"):
        read("Explain tides", encoding=encoding)


def test_a_row_in_another_encoding_is_bad_and_the_rest_go_on():
    mixed = "Résumé it\n".encode() * 30 + "café menu\n".encode("cp1252") + b"Explain tides\n"
    assert texts(mixed)[-3:] == ["Résumé it", 31, "Explain tides"]
    assert "save the file as UTF-8" in problems(mixed)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_stray_nul_does_not_change_the_encoding(encoding):
    log = "Delete those\0\nRefund £20 to José\n" + "Explain tides\n" * 9
    assert texts(log.encode(encoding))[1] == "Refund £20 to José"


@pytest.mark.parametrize("encoding", [*UNICODE, "cp932"])
def test_the_sample_of_a_long_file_splits_no_character(encoding):
    for shift in range(8):
        rows = ["a" * (1 + shift), *["この表を要約して、上司に送ってください。"] * 30]
        assert texts("\n".join(rows).encode(encoding)) == rows


def test_the_marks_of_joined_files_are_dropped():
    assert texts("Explain tides\n".encode("utf-8-sig") * 2) == ["Explain tides"] * 2


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), 'save it as "CSV UTF-8"'),
        (zipped({"mimetype": "", "content.xml": ""}), 'save it as "CSV UTF-8"'),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "as a plain text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), 'save it as "CSV UTF-8"'),
        (b"%PDF-1.7\nplain enough", "as a plain text file"),
        (b"PAR1\x15\x04", "as CSV or JSON Lines"),
        (b"<!DOCTYPE html><p>Explain tides", "as CSV or JSON Lines"),
        (random.Random(1).randbytes(4000), "binary file"),
        (bytes(4000), "binary file"),
        (zipped({"photo.png": "x"}), "holds no conversations.json"),
        (zipped({"a.txt": "Explain tides\n" * 99})[:60], "damaged or cut short"),
        (zipped({"a.txt": "Hi"}).replace(b"a.txt", b"a", 1), "damaged or cut short"),
        (gzip.compress(b"Explain tides\n" * 99, mtime=0)[:-12], "damaged or cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_a_log_is_told_what_to_do(content, advice):
    with pytest.raises(InputError, match=rf"^data\.csv\b.*{re.escape(advice)}"):
        read(content, "data.csv")


def test_archives_are_read_in_order_without_their_clutter():
    files = {"b.txt": "Two", "a.csv": "prompt\nOne", "__MACOSX/._a.csv": "\0", "README.txt": "Hi"}
    rows = read(zipped(files), "logs.zip")
    assert [(r.file, r.text) for r in rows] == [
        ("logs.zip/a.csv", "One"),
        ("logs.zip/b.txt", "Two"),
    ]
    assert layout(gzip.compress(b"a,b\n1,Explain tides"), "x.csv.gz").startswith("CSV, UTF-8")


def test_zip_files_may_nest_only_so_deep():
    archive = zipped({"a.txt": "Explain tides"})
    for _ in range(LIMITS["archive_depth"] - 1):
        archive = zipped({"inner.zip": archive})
    assert texts(archive) == ["Explain tides"]
    with pytest.raises(InputError, match="nested more than 2 deep"):
        read(zipped({"inner.zip": archive}))


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        (lambda data: data, "the file is over the limit of 1 MB"),
        (lambda data: zipped({"a.txt": data}), "unzipped, it is over the limit of 2 MB"),
        (gzip.compress, "unzipped, it is over the limit of 2 MB"),
    ],
)
def test_a_file_past_a_size_limit_is_refused_before_any_row(pack, message):
    stream = io.BytesIO(pack(b"Explain tides\n" * 200_000))
    with pytest.raises(InputError, match=message):
        next(iter(Log(stream, "big", sizes={"file_bytes": 10**6, "unzipped_bytes": 2 * 10**6})))


@pytest.mark.parametrize("name", ["log.txt", "log.json"])
def test_one_endless_record_is_refused(name, monkeypatch):
    monkeypatch.setitem(LIMITS, "record_characters", 300_000)
    with pytest.raises(InputError, match="one record is over the limit of 300,000"):
        read('["' + "a" * 2_000_000, name, format="text" if name == "log.txt" else None)


def test_progress_rises_to_one_and_the_stream_stays_open():
    for data in (
        b"Explain tides\n" * 9000,
        zipped({"a.txt": "Hi\n" * 9000, "b.txt": "Hi\n" * 9000}),
    ):
        stream = io.BytesIO(data)
        log = Log(stream, "log")
        shares = [log.progress for _ in log]
        assert shares == sorted(shares)
        assert shares[0] < 0.5
        assert log.progress == 1
        assert not stream.closed
