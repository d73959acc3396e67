"""How long work reports to whoever is waiting for it."""

from collections.abc import Callable

Progress = Callable[[float], object]  # told the share done; it may raise to abandon the work
