"""The app behind the pages of SGD Lab."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# The folder with app.py and pages/: inside the package once installed, beside it in a checkout.
APP_FOLDER = _PACKAGE / "bundled" if (_PACKAGE / "bundled").exists() else _PACKAGE.parent
WEB_FOLDER = _PACKAGE / "stage" / "web"
