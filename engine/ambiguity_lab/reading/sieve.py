"""Tell, in one pass over the words of a text, which of many rules have their words in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Generic, TypeVar

T = TypeVar("T")
#: Classes of words. A text meets the demand if it has a word of each.
Demand = Sequence[frozenset[str]]


class Sieve(Generic[T]):
    """Lets an item through if a text meets any one of its demands.

    All demands share one integer. Each has a bit for each of its classes, and a spare bit above
    those. Adding one at its lowest bit carries into the spare bit only if all the others are set.
    """

    def __init__(self, items: Sequence[tuple[T, Iterable[Demand]]]) -> None:
        by_class: dict[frozenset[str], int] = {}
        #: By the length of a spare bit: its item, and the bits of the items after that.
        self._items: dict[int, tuple[T, int]] = {}
        self._lowest, bit = 0, 1
        for item, demands in reversed(items):
            later = bit - 1
            for demand in demands:
                self._lowest |= bit
                for words in demand:
                    by_class[words], bit = by_class.get(words, 0) | bit, bit << 1
                self._items[bit.bit_length()], bit = (item, later), bit << 1
        self._by_word: dict[str, int] = {}
        for words, bits in by_class.items():
            for word in words:
                self._by_word[word] = self._by_word.get(word, 0) | bits

    def choose(self, holds: Callable[[T], bool]) -> int:
        """A choice of the items, to pass to `sift`."""
        return sum(1 << length - 1 for length, (item, _) in self._items.items() if holds(item))

    def sift(self, words: Iterable[str], chosen: int) -> Iterator[T]:
        """The chosen items that `words` let through, in order."""
        met = reduce(or_, filter(None, map(self._by_word.get, words)), 0) + self._lowest & chosen
        while met:
            item, later = self._items[met.bit_length()]
            met &= later
            yield item
