"""`--program` means what it would in a shell, and says when it would take one to run it."""

import os
import subprocess
import sys

import pytest

from bots.programs.command import parse_command


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, value in {"HOME": tmp_path, "TWO": " a  b ", "ODD": "x|'y' $TWO ~"}.items():
        monkeypatch.setenv(name, str(value))
    for name in ("my bot.py", "bot.js", "a.jar", "b.jar"):
        (tmp_path / name).touch(0o600)
    (tmp_path / "bin").mkdir()
    for name in ("show", "bin/elsewhere"):
        (tmp_path / name).write_text('#!/bin/sh\nprintf "[%s]" "$A" "$B" "$@"')
        (tmp_path / name).chmod(0o700)


@pytest.mark.parametrize(
    "line",
    [
        "~/show ~ ~/x '~' \\~ a~ ~nobody-here/x --to=~/x",
        '$HOME/show $TWO "$TWO" x${TWO}y \'$TWO\' \\$TWO "\\$TWO" $UNSET "$UNSET" $ODD "$ODD"',
        "A=1 B=$A$TWO ./show $A C=2",
        "A=~/x:~/y B='a b' ./show",
        "PATH=~/bin:$PATH elsewhere 1",
        "./show a#b '#' \"#\" # it's a comment | with a pipe",
        "# a comment\n./show a \\\n  b\\\nc\n# another",
        "./show '' a\\ b \"a\\b\\\"c\" 'a|b;c' \"it's (so)\" \\& $ a$ {} '{a,b}' \"$TWO$\"",
        "./show *.jar '*.jar' \\*.jar *.none ./?.jar [ab].jar",
    ],
)
def test_a_line_means_what_it_does_in_a_shell(line):
    words, variables = parse_command(line)
    ours = subprocess.check_output(words, env=os.environ | variables)
    assert ours == subprocess.check_output(["sh", "-c", line])


def test_a_file_needs_no_quotes_and_no_interpreter_if_it_is_python(tmp_path):
    assert parse_command(" my bot.py ").words == [sys.executable, "my bot.py"]
    assert parse_command("'my bot.py' --deep").words == [sys.executable, "my bot.py", "--deep"]
    assert parse_command("A=1 ~/my\\ bot.py").words == [sys.executable, f"{tmp_path}/my bot.py"]
    assert parse_command("show 'a b'").words == [str(tmp_path / "show"), "a b"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bot.js", "not executable"),
        ("absent.py", "no file or command absent.py"),
        ("node 'bot.js", "No closing quotation"),
        ('node a"b', "No closing quotation"),
        (" ", "give a command"),
        ("A=1 # no more", "give a command"),
        ("./show | tee log", r"\| needs a shell"),
        ("./show 2>log", "> needs a shell"),
        ("cd bin && ./elsewhere", "& needs a shell"),
        ("./show;./show", "; needs a shell"),
        ("./show # one\n./show", "a second line needs a shell"),
        ("./show $(date)", r"\$\( needs a shell"),
        ('./show "`date`"', "` needs a shell"),
        ('./show "${A:-1}"', r"\$\{ needs a shell"),
        ("./show {a,b}", r"\{a,b\} needs a shell"),
    ],
)
def test_a_line_that_cannot_be_run_says_why(line, cause):
    with pytest.raises(ValueError, match=cause):
        parse_command(line)
