"""The words of a text, in any script."""

from collections.abc import Collection

import regex

# Where a script has no spaces, each letter counts as a word, and pairs of them stand in for the real ones.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_UNSPACED_LETTER = regex.compile(f"[{_UNSPACED}]")
# Unlike the standard library's, this \w takes in vowel signs.
_WORD = regex.compile(rf"[{_UNSPACED}]\p{{M}}*|[\w--[{_UNSPACED}]][[\w']--[{_UNSPACED}]]*", regex.VERSION1)


def words_in(text: str) -> list[str]:
    """
    >>> words_in("It's मिला, 好吃!")
    ["It's", 'मिला', '好', '吃']
    """
    return _WORD.findall(text)


def mean_words(texts: Collection[str]) -> float:
    """Roughly. Where there are no spaces, two letters make a word."""
    return sum(max(text.count(" ") + 1, len(_UNSPACED_LETTER.findall(text)) / 2) for text in texts) / len(texts)
