"""The shape of the imports, type-only and function-level ones included."""

import ast
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("affray", "rules", "saves", "tracker")
    for path in (ROOT / package).rglob("*.py")
}
LARGEST_CIRCLE = 10


@cache
def imported_by(module):
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            whole = [f"{node.module}.{alias.name}" for alias in node.names]
            found |= {name if name in MODULES else node.module for name in whole}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found & MODULES.keys()


@cache
def reached_from(module):
    reached, waiting = set(), [module]
    while waiting:
        new = imported_by(waiting.pop()) - reached
        reached |= new
        waiting += new
    return reached


def test_no_circle_of_imports_is_large():
    circles = [sorted(each for each in reached_from(module) if module in reached_from(each)) for module in MODULES]
    assert len(largest := max(circles, key=len)) <= LARGEST_CIRCLE, largest


def test_every_module_says_what_it_is():
    assert [name for name, path in MODULES.items() if not path.read_text(encoding="utf-8").startswith('"""')] == []
