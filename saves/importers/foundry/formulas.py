"""The formulas that Foundry keeps in place of numbers, such as "1d6 + floor(@details.level / 2)"."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from rules.core.text import MINUS_SIGNS

# Matches "@abilities.str.mod" and "@scale.monk.die-size".
_REFERENCE = re.compile(r"@([a-zA-Z](?:[\w.]|-(?=[a-z]))*)")
# A sum that says how many dice. Matches "(2 - (0))d6".
_COUNT = re.compile(r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)(?=d\d)")
# Matches "2d6" and "+ 1d4[fire]".
_DICE = re.compile(r"\+? ?(?<![\w)])(\d{0,3}d\d{1,3})(?:\[\w{1,20}\])?")
_LONGEST = 200
_OPERATIONS: dict[object, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": round,
    "abs": abs,
    "min": min,
    "max": max,
}


def solve(formula: str, look_up: Callable[[str], Any]) -> tuple[str, int] | None:
    """Its dice, and the sum of the rest. None if it is more than dice and arithmetic."""
    try:
        plain = _REFERENCE.sub(lambda found: str(look_up(found[1])), formula[:_LONGEST].translate(MINUS_SIGNS))
        plain = _COUNT.sub(lambda found: str(_total(found[0])), plain[:_LONGEST])
        return " + ".join(_DICE.findall(plain)), _total(_DICE.sub("+0", plain))
    except (SyntaxError, ValueError, KeyError, TypeError, ArithmeticError, RecursionError):
        return None


def _total(arithmetic: str) -> int:
    return math.floor(_evaluated(ast.parse(arithmetic.strip(), mode="eval").body))


def _evaluated(node: ast.expr) -> float:
    """Arithmetic and nothing else, since the formula is a stranger's."""
    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.BinOp(left, sign, right):
            return _OPERATIONS[type(sign)](_evaluated(left), _evaluated(right))
        case ast.UnaryOp(sign, operand):
            return _OPERATIONS[type(sign)](_evaluated(operand))
        case ast.Call(ast.Name(name), arguments):
            return _OPERATIONS[name](*map(_evaluated, arguments))
    raise ValueError(node)
