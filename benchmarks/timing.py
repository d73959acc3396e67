"""Timing and printing, shared by the benchmarks."""

import time
from collections.abc import Callable


def fastest(*rivals: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each rival's best time in seconds. They take turns, so a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(rounds):
        for rival, own in zip(rivals, times, strict=True):
            started = time.perf_counter()
            rival()
            own.append(time.perf_counter() - started)
    return [min(own) for own in times]


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1e3:,.0f} ms" if seconds >= 0.01 else f"{seconds * 1e3:.2g} ms"


def race(ours: float, theirs: float) -> tuple[str, str, str]:
    return ms(ours), ms(theirs), f"{theirs / ours:.1f}×"
