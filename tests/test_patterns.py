"""Where a comment says that a regular expression matches an example, it does."""

import ast
import re
from importlib import import_module
from itertools import takewhile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CLAIM = re.compile(r'#.*\bMatches (".*)')
SOURCES = sorted(
    path.relative_to(ROOT)
    for package in ("rules", "saves")
    for path in (ROOT / package).rglob("*.py")
    if CLAIM.search(path.read_text(encoding="utf-8"))
)


def examples_in(source):
    """Each constant's name, with each example in the comments above it or within it."""
    lines = source.splitlines()
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Assign):
            above = takewhile(lambda line: line.startswith("#"), reversed(lines[: statement.lineno - 1]))
            for claim in CLAIM.findall("\n".join((*above, *lines[statement.lineno : statement.end_lineno]))):
                yield from ((statement.targets[0].id, example) for example in re.findall(r'"(.*?)"', claim))


@pytest.mark.parametrize("path", SOURCES, ids=Path.as_posix)
def test_the_examples_match(path):
    module = import_module(".".join(path.with_suffix("").parts))
    examples = list(examples_in((ROOT / path).read_text(encoding="utf-8")))
    assert examples
    for name, example in examples:
        constant = getattr(module, name)
        wordings = constant if isinstance(constant, tuple) else [constant]
        assert any(wording.search(example) for wording in wordings), f"{name} does not match {example!r}"
