"""A hash of what a script does: its code, the modules that it imports, and their libraries."""

import ast
import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

from dmhr.config.fingerprints import digest

PACKAGE = Path(__file__).resolve().parents[1]
# These cannot change a result, or do so only through a job's settings and inputs.
_PLUMBING_MODULES = {
    "dmhr",
    "dmhr.errors",
    "dmhr.core.files",
    "dmhr.core.progress",
    "dmhr.runner.job",
    "dmhr.config.annotators",
    "dmhr.config.evaluation",
    "dmhr.config.kinds",
    "dmhr.config.models",
    "dmhr.config.settings",
    "dmhr.config.sources",
    "dmhr.config.specs",
}
_PLUMBING_LIBRARIES = {"pydantic", "threadpoolctl", "xopen", "yaml", "zstandard"}
# Libraries that are installed under another name than the one that is imported.
_DISTRIBUTIONS = {"ufal": "ufal.udpipe", "docx": "python-docx", "markdown_it": "markdown-it-py"}
_DATA_FILES = "[!.]*[!~]"  # neither hidden files nor editors' backups
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


class _Module(NamedTuple):
    digest: str
    imports: list[str]


class _Dependencies(NamedTuple):
    files: set[Path]  # the script and our modules
    libraries: set[str]


@cache
def code_digest(script: Path, *modules: str) -> str:
    """Comments, docstrings and layout do not count; data files and library versions do.

    `modules` are those that the script loads by name, and so does not import.
    """
    files, libraries = _dependencies(script, modules)
    code = sorted(_module(file).digest for file in files)
    data_folders = {file.parent / "data" for file in files}
    data = sorted(_data_hash(file) for folder in data_folders for file in folder.glob(_DATA_FILES))
    versions = {name: _version(name) for name in libraries}
    return digest([code, data, versions])


def _dependencies(script: Path, modules: tuple[str, ...]) -> _Dependencies:
    files, libraries = {script}, set()
    waiting = _module(script).imports + list(modules)
    while waiting:
        name = waiting.pop()
        package = name.partition(".")[0]
        if package == "dmhr":
            file = _module_file(name)
            if file and file not in files:
                files.add(file)
                waiting += _module(file).imports
        elif package not in sys.stdlib_module_names and package not in _PLUMBING_LIBRARIES:
            libraries.add(package)
    return _Dependencies(files, libraries)


@cache
def _module(file: Path) -> _Module:
    tree = ast.parse(file.read_bytes(), file)
    imports = []
    for node in _statements(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False) is not None:
            del node.body[0]
        elif isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            # What is imported from a package may itself be a module.
            imports.append(node.module)
            imports += [f"{node.module}.{alias.name}" for alias in node.names]
    return _Module(digest(ast.dump(tree), 32), imports)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """It and all within it. Expressions are most of a tree, and hold no import or docstring."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _statements(child)


@cache
def _module_file(name: str) -> Path | None:
    """None for plumbing, and for a name that is not a module."""
    if name in _PLUMBING_MODULES:
        return None
    base = PACKAGE.parent / name.replace(".", "/")
    for file in (base / "__init__.py", base.with_suffix(".py")):
        if file.is_file():
            return file
    return None


@cache
def _data_hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@cache
def _version(library: str) -> str | None:
    try:
        return version(_DISTRIBUTIONS.get(library, library))
    except PackageNotFoundError:
        return None
