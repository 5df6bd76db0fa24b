"""YAML from a stranger's file. Every value is read as text, so no tag can run code and no number changes form."""

from typing import Any

import yaml

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DEEPEST = 20


class BadYaml(Exception):
    def __init__(self, why: str, lines_in: int) -> None:
        super().__init__(why)
        self.lines_in = lines_in


def load_documents(text: str) -> list[Any]:
    try:
        _check_shape(text)
        return list(yaml.load_all(text, _LOADER))
    except yaml.MarkedYAMLError as error:
        raise BadYaml(f"it is not valid YAML: {error.problem}", _line(error.problem_mark)) from None
    except (yaml.YAMLError, UnicodeError):
        raise BadYaml("it is not valid YAML: it holds a control character", 0) from None


def _check_shape(text: str) -> None:
    """Aliases can make a small file expand without limit, and deep nesting can overflow the stack."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent):
            raise BadYaml(
                "YAML aliases are not read: put quotes round text that starts with *", _line(event.start_mark)
            )
        if depth > _DEEPEST:
            raise BadYaml(f"its YAML nests more than {_DEEPEST} deep", _line(event.start_mark))


def _line(mark: Any) -> int:
    return mark.line if mark else 0
