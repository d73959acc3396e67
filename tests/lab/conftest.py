import pytest

from sgd_lab.views.compare import conclusion
from sgd_lab.views.verdicts import experiments


@pytest.fixture(autouse=True, scope="session")
def no_hand_on_the_sliders():
    """Without a browser, there is no drag to wait out."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (experiments, conclusion):
            patch.setattr(module, "REST_SECONDS", 0)
        yield
