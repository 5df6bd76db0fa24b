import pytest

from tests.rules.londolon.cases import read_cases


@pytest.mark.parametrize("case", read_cases("forms.txt"), ids=lambda case: case.name)
def test_forms_and_summons(case):
    case.play()
