"""LIBSVM's format: a label, then pairs such as 12:0.5."""

import io
import re
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
from scipy import sparse
from sklearn.datasets import load_svmlight_file

from sgd_core.data.reading.numbers import Numbers, is_number
from sgd_core.data.reading.options import Reading, counted
from sgd_core.data.reading.written import Written
from sgd_core.fast.rows import Matrix
from sgd_core.limits import MAX_SPARSE_FEATURES, DataError

_LIBSVM_LINE = re.compile(r"[+-]?\d*\.?\d+([eE][+-]?\d+)?(,\d+)*(\s+qid:\d+)?(\s+\d+:[\w.+-]+)+")


def is_libsvm(opening: list[str]) -> bool:
    lines = [text for line in opening if (text := line.split("#")[0].strip())]
    starts = (line if len(line) < 2000 else line[:2000].rsplit(maxsplit=1)[0] for line in lines)
    pairs = list(filter(_LIBSVM_LINE.fullmatch, starts))
    clock_times = all(re.fullmatch(r"\S+\s+\d\d?:[0-5]\d", line) for line in pairs) and len(pairs) > 2
    return len(pairs) > sum(not is_number(line) for line in lines) / 2 and not clock_times


def _load(lines: Iterable[str]) -> tuple[Matrix, np.ndarray]:
    return load_svmlight_file(io.BytesIO("\n".join(lines).encode()), zero_based=True)


def _in_order(line: str) -> str:
    words = line.split("#")[0].split()
    pairs = [word for word in words[1:] if not word.startswith("qid:")]
    return " ".join(words[:1] + sorted(pairs, key=lambda pair: int(pair.split(":")[0])))


def read_libsvm(lines: list[str], reading: Reading) -> Written:
    def parse(part: list[str]) -> tuple[Matrix, np.ndarray]:
        try:
            X, y = _load(part)
        except ValueError:  # scikit-learn insists on the features in order, but not every writer does
            X, y = _load(map(_in_order, part))
        if X.shape[1] > MAX_SPARSE_FEATURES + 1:
            raise OverflowError
        if not (np.isfinite(X.data).all() and np.isfinite(y).all()):
            raise ValueError("a value is not a finite number")
        return X, y

    lines = [line.rstrip() for line in lines]
    try:
        X, y = parse(lines)
    except (ValueError, OverflowError) as error:
        first, last = 0, len(lines)
        while last - first > 1:  # the library names no line, so find it by halving
            middle = (first + last) // 2
            try:
                parse(lines[first:middle])
                first = middle
            except (ValueError, OverflowError):
                last = middle
        too_wide = f"a feature's number is past the limit of {MAX_SPARSE_FEATURES:,}"
        cause = too_wide if isinstance(error, OverflowError) else str(error)[:100]
        raise DataError(f"Line {first + 1:,} of the LIBSVM file has a fault: {cause}") from None
    first = int(X.indices.min(initial=1) > 0 and X.shape[1] > 1)  # the usual numbering starts at 1
    numbers = range(first, X.shape[1])
    reading.notes.append(f"Read as LIBSVM: {counted(len(numbers), 'feature')}, kept sparse.")
    matrix = sparse.csr_array(
        (X.data, (X.indices - first).astype(np.int32), X.indptr.astype(np.int32)), (len(y), len(numbers))
    )
    return Written({"label": pa.chunked_array([y])}, {"label": Numbers()}, matrix, numbers)
