import os
import tempfile

from hypothesis import HealthCheck, settings

# Whether or not this computer has fetched RCV1, the tests see none.
_DATA_HOME = tempfile.TemporaryDirectory()
os.environ["SCIKIT_LEARN_DATA"] = _DATA_HOME.name

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_unconfigure():
    _DATA_HOME.cleanup()
