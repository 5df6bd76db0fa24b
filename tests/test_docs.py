import re
from pathlib import Path

import pytest

from rules.registry import SYSTEMS
from tests.support import Table
from tracker.reference import pages

ROOT = Path(__file__).parent.parent
PAGES = {str(path.relative_to(ROOT)): path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}
EXAMPLES = [
    pytest.param(system, script, id=f"{name}-{number}")
    for name, path in PAGES.items()
    for number, (system, script) in enumerate(re.findall(r"```affray (\w+)\n(.*?)```", path.read_text("utf-8"), re.S))
]


@pytest.mark.parametrize(("name", "text"), pages().items(), ids=list(pages()))
def test_the_reference_is_current(name, text):
    assert (ROOT / "docs" / name).read_text("utf-8") == text, "run: python -m tracker.reference docs"


@pytest.mark.parametrize(("system", "script"), EXAMPLES)
def test_every_line_of_an_example_is_accepted(system, script):
    commands = [line for line in script.splitlines() if line.strip() and not line.startswith("#")]
    assert len(Table(system, "\n".join(commands)).game.timeline) > 0


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[name].read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


def test_the_paths_on_the_architecture_page_exist():
    paths = re.findall(
        r"`((?:rules|saves|tracker|tests)/[\w/.]*)`", PAGES[str(Path("docs/architecture.md"))].read_text("utf-8")
    )
    assert len(paths) > 40
    assert [path for path in paths for game in SYSTEMS if not (ROOT / path.replace("GAME", game)).exists()] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^.*bin/pytest -n auto$", PAGES["README.md"].read_text("utf-8"), re.M)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8").splitlines()
