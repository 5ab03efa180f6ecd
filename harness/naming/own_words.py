"""Names for a problem that has nothing to do with the library: in the problem's own words.

The library lends the stems that describe laws, such as `SYM` or `ASSOC`. Those that stand for its
own constants, such as `REAL` or `LMUL`, would mean nothing to the problem's reader.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from harness.naming.library import Library
from harness.naming.namer import Namer, Suggestion
from harness.naming.profile import Query, kind_of
from harness.naming.stems import folded_words, join_stems, split_name, words_of

_SHARE_IF_SPELLED = 0.3
_SHARE_OTHERWISE = 0.85


def in_own_words(namer: Namer, query: Query) -> Iterator[Suggestion]:
    """Suggestions that have a symbol of the statement and none of the library's, in lower case."""
    own = {word.upper(): word for symbol in query.uses for word in words_of(symbol)}
    subjects = [
        f"_{join_stems(folded_words(symbol))}_"
        for symbol in query.uses
        if kind_of(symbol) == 0 and words_of(symbol)
    ]
    seen = set()
    for suggestion in namer.suggest(query, drop_taken=False):
        stems = split_name(suggestion.name)
        name = join_stems(tuple(own.get(stem.upper(), stem.lower()) for stem in stems))
        borrowed = (stem for stem in stems if stem.upper() not in own)
        if (
            name not in seen
            and (not subjects or any(subject in f"_{name.upper()}_" for subject in subjects))
            and all(own.keys() >= _presupposed(namer.library, stem) for stem in borrowed)
        ):
            seen.add(name)
            yield suggestion._replace(name=name)


@lru_cache(maxsize=1 << 12)
def _presupposed(library: Library, stem: str) -> frozenset[str]:
    """The last words of the constants and types that a stem is about: MUL for `LMUL`."""
    counts: Counter[str] = Counter()
    for symbol, count in library.symbols_with(stem).items():
        if kind_of(symbol) < 2:
            counts[(folded_words(symbol) or (symbol,))[-1]] += count
    return frozenset(
        word
        for word, count in counts.items()
        if count / library.stem_counts[stem]
        >= (_SHARE_IF_SPELLED if word in stem.upper() else _SHARE_OTHERWISE)
    )
