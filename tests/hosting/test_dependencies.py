"""pyproject.toml names what the code imports, so that no install depends on another's choices."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.programs import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SOURCE = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
EXTRAS = PYPROJECT["project"]["optional-dependencies"]
RUNTIME = PYPROJECT["project"]["dependencies"] + EXTRAS["dev"]
TESTING = RUNTIME + EXTRAS["test"]
# daphne and autobahn also put a plugin into Twisted's folder.
PROVIDERS = packages_distributions() | {"twisted": ["twisted"]}


def by_name(requirements):
    return {canonicalize_name(each.name): each for each in map(Requirement, requirements)}


def modules_in(folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    return [ast.parse(file.read_text()) for file in files]


def imports_of(module):
    """Each name that is imported from another project, with that project's name."""
    for node in ast.walk(module):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else []:
            package = getattr(node, "module", alias.name).partition(".")[0]
            if package not in {*sys.stdlib_module_names, *SOURCE, "tests"}:
                name = (alias.asname or alias.name).partition(".")[0]
                yield name, canonicalize_name(PROVIDERS.get(package, [package])[0])


@pytest.mark.parametrize(("folders", "declared"), [(SOURCE, RUNTIME), (["tests", "docs"], TESTING)])
def test_every_imported_package_is_declared(folders, declared):
    imported = {project for module in modules_in(folders) for _, project in imports_of(module)}
    assert "django" in imported
    assert imported - by_name(declared).keys() == set()


def test_every_package_whose_classes_we_extend_has_a_cap():
    extended = set()
    for module in modules_in(SOURCE):
        classes = [node for node in ast.walk(module) if isinstance(node, ast.ClassDef)]
        bases = {ast.unparse(base) for each in classes for base in each.bases}
        names = {base.partition("[")[0].partition(".")[0] for base in bases}
        extended |= {project for name, project in imports_of(module) if name in names}
    capped = {name for name, each in by_name(RUNTIME).items() if "<" in str(each.specifier)}
    assert "daphne" in extended
    assert extended - capped == set()


def test_the_tested_versions_are_ones_that_we_allow():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [line.split("==") for line in lines if not line.startswith("#")]
    tested = {canonicalize_name(name): version for name, version in pins}
    for name, requirement in by_name(TESTING).items():
        assert tested[name] in requirement.specifier, name
