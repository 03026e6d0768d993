"""Damaged model files, failed saves, interruptions; and the line that says what was read."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from refimpl import RefimplError, fit, load_model, read_table, save_model
from refimpl.cli.main import main
from tests.input.shapes import CSV

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@pytest.fixture
def model_file(tmp_path):
    save_model(fit("case-based", read_table("pumps")), tmp_path / "m.json")
    return tmp_path / "m.json"


def test_a_model_cut_short_anywhere(model_file):
    whole = model_file.read_bytes().rstrip()
    for size in range(0, len(whole), 7):
        model_file.write_bytes(whole[:size])
        with pytest.raises(RefimplError, match=r"m\.json: .*(cut short|not a refimpl model)"):
            load_model(model_file)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 2', '"version": 3', "version 3, and this refimpl reads up to version 2"),
        ('"label": 0', '"label": 1', "edited or damaged"),
        ('"bearing"', '"Bearing"', "edited or damaged"),
        ('"sha256"', '"sum"', "edited or damaged"),
        ("refimpl-model", "another-model", "not a refimpl model"),
    ],
)
def test_an_edited_model(model_file, old, new, message):
    model_file.write_text(model_file.read_text().replace(old, new, 1))
    with pytest.raises(RefimplError, match=message):
        load_model(model_file)


def test_a_model_survives_an_editor_that_only_lays_it_out(model_file):
    before = str(load_model(model_file))
    text = json.dumps(json.loads(model_file.read_text()), indent=4, sort_keys=True)
    model_file.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert str(load_model(model_file)) == before


@pytest.mark.parametrize(
    ("mishap", "seen"),
    [
        (OSError(errno.ENOSPC, "No space left"), RefimplError),
        (KeyboardInterrupt, KeyboardInterrupt),
    ],
)
def test_a_failed_save_leaves_the_old_file_whole(model_file, monkeypatch, mishap, seen):
    def fail(_):
        raise mishap

    before = model_file.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(seen):
        save_model(fit("c45", read_table("weather")), model_file)
    assert model_file.read_bytes() == before
    assert list(model_file.parent.iterdir()) == [model_file]


def started(*words):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-m", "refimpl", *words],
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
        **pipes,
    )


@posix
def test_ctrl_c():
    with started("solve") as process:
        process.stdin.write(b"{}\n")
        process.stdin.flush()
        assert b"error" in process.stdout.readline()  # so it is up, and waits for more
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


@posix
def test_a_closed_pipe():
    with started("fit", "c45", "-") as process:
        process.stdout.close()
        process.stdin.write(b"x,y\n1,a\n")
        process.stdin.close()
        assert process.wait() == 141
        assert process.stderr.read() == b"standard input: 1 row; 1 numeric (x); class y (a)\n"


def test_the_line_that_says_what_was_read(monkeypatch, capsys):
    text = "Customers\n" + CSV + "e,Oslo,1,2,\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert main(["fit", "uncertain", "-"]) == 0
    assert capsys.readouterr().err == (
        "standard input: 4 rows; 1 nominal (city), 1 numeric (income), 1 uncertain (age); "
        "class bought (no, yes); 2 missing values; skipped line 1 as a title or note; "
        "dropped 1 row with no class (line 7)\n"
    )


def test_unseen_values_are_reported(model_file, saved, capsys):
    queries = saved("noise,heat,pressure,age,site\nhum\x1b,1,2,3,north\n")
    assert main(["predict", str(model_file), queries]) == 0
    expected = "t.csv: 1 row; took unseen values of 'noise' as missing: 'hum\\x1b'\n"
    assert capsys.readouterr().err == expected


@pytest.mark.parametrize("method", ["c45", "cost-sensitive", "case-based", "uncertain"])
def test_an_empty_column_takes_any_query(saved, capsys, method):
    table = saved("x,empty,y\n1,,a\n2,,a\n3,,b\n4,,b\n")
    assert main(["fit", method, table, "--save", "m.json"]) == 0
    assert main(["predict", "m.json", saved("x,empty\n4,word\n4,7\n")]) == 0
    assert [line[0] for line in capsys.readouterr().out.splitlines()[-2:]] == ["b", "b"]


@posix
@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("fit c45 - <&-", 2, "refimpl: standard input is closed\n"),
        ("solve <&-", 2, "refimpl: standard input is closed\n"),
        ("fit c45 weather >&-", 2, "refimpl: standard output is closed\n"),
        ("fit c45 weather --format json <&- 2>&-", 0, '{"tree"'),
    ],
)
def test_a_closed_stream(line, code, said):
    command = ["sh", "-c", f'"$0" -m refimpl {line}', sys.executable]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == code and (done.stderr or done.stdout).startswith(said)


def test_running_out_of_memory(run, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr("refimpl.cli.reading.to_table", fail)
    assert "out of memory" in run("fit c45 weather", code=2)


@pytest.mark.parametrize(
    ("place", "message"),
    [("absent/m.json", "there is no folder absent"), (".", "a folder"), ("new/", "a folder")],
)
def test_save_checks_its_folder_before_anything_is_read(run, place, message):
    assert message in run(f"fit c45 absent.csv --save {place}", code=2)
