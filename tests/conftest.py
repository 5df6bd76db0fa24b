import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real library, settings or saves."""
    folder = tmp_path / "home"
    monkeypatch.setenv("AFFRAY_HOME", str(folder))
    return folder
