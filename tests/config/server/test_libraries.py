"""The server extends Twisted, autobahn, daphne and Django through their public names alone."""

import ast
import inspect
import re
from importlib import import_module

import pytest

from tests.support.programs import ROOT

FILES = sorted((ROOT / "config/server").glob("[a-z]*.py"))


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_no_private_name_of_a_library_is_used(file):
    tree = ast.parse(file.read_text())
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and is_private(node.attr):
            assert ast.unparse(node.value) == "self", ast.unparse(node)
        if isinstance(node, ast.ImportFrom):
            names = [*node.module.split("."), *(alias.name for alias in node.names)]
            assert not any(map(is_private, names)), ast.unparse(node)
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.bases:
            ours = getattr(import_module(f"config.server.{file.stem}"), node.name)
            bases = [base for base in ours.__mro__[1:] if base.__module__ != "builtins"]
            theirs = private_names("".join(map(inspect.getsource, bases)))
            assert private_names(ast.unparse(node)) & theirs == set()


def private_names(source):
    return set(filter(is_private, re.findall(r"(?:self\.|def )(\w+)", source)))
