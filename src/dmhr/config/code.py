"""A hash of what a script does: its code, the modules that it imports, and their libraries."""

import ast
import hashlib
import sys
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

from dmhr.config.fingerprints import digest

PACKAGE = Path(__file__).resolve().parents[1]
# These cannot change a result, or do so only through a job's settings and inputs.
_PLUMBING = {
    *("dmhr", "dmhr.errors", "dmhr.core.files", "dmhr.core.progress", "dmhr.runner.job"),
    *("dmhr.config.definitions", "dmhr.config.sources", "dmhr.config.specs"),
    *("dmhr.config.annotators", "dmhr.config.evaluation", "dmhr.config.models"),
    *("dmhr.config.settings", "dmhr.config.kinds", "pydantic"),
    *("threadpoolctl", "xopen", "yaml", "zstandard"),
}
# Libraries that are installed under another name than the one that is imported.
_DISTRIBUTIONS = {"ufal": "ufal.udpipe", "docx": "python-docx", "markdown_it": "markdown-it-py"}
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


class _Module(NamedTuple):
    digest: str
    imports: list[str]


@cache
def code_digest(script: Path, *modules: str) -> str:
    """Comments, docstrings and layout do not count; data files and library versions do."""
    seen, libraries = {script}, set()
    waiting = [*_module(script).imports, *modules]
    while waiting:
        name = waiting.pop()
        top = name.partition(".")[0]
        if top == "dmhr":
            for file in set(_module_files(name)) - seen:
                seen.add(file)
                waiting += _module(file).imports
        elif top not in sys.stdlib_module_names and top not in _PLUMBING:
            libraries.add(top)
    folders = {file.parent / "data" for file in seen}
    data = [_data_hash(file) for folder in folders for file in folder.glob("[!.]*[!~]")]
    versions = {name: _version(name) for name in libraries}
    return digest([sorted(_module(file).digest for file in seen), sorted(data), versions])


@cache
def _module(file: Path) -> _Module:
    tree, imports = ast.parse(file.read_bytes(), file), []
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False) is not None:
            del node.body[0]
        elif isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            imports += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return _Module(digest(ast.dump(tree), 32), imports)


@cache
def _module_files(name: str) -> list[Path]:
    base = PACKAGE.parent.joinpath(*name.split("."))
    candidates = [] if name in _PLUMBING else [base.with_suffix(".py"), base / "__init__.py"]
    return [file for file in candidates if file.is_file()]


@cache
def _data_hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@cache
def _version(library: str) -> str | None:
    try:
        return version(_DISTRIBUTIONS.get(library, library))
    except PackageNotFoundError:
        return None
