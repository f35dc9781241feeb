"""The sieve lets through just what a plain search would."""

import random

from ambiguity_lab.reading.sieve import Sieve

LETTERS = "abcdefgh"


def test_it_agrees_with_a_plain_search():
    rng = random.Random(7)

    def some(most):
        return frozenset(rng.sample(LETTERS, rng.randint(1, most)))

    def demand():
        return [some(3) for _ in range(rng.randint(0, 4))]

    items = [(number, [demand() for _ in range(rng.randint(0, 3))]) for number in range(40)]
    sieve = Sieve(items)
    for _ in range(200):
        words, modulus = some(5), rng.randint(2, 5)
        chosen = sieve.choose(lambda number, modulus=modulus: number % modulus > 0)
        assert list(sieve.sift(words, chosen)) == [
            number
            for number, demands in items
            if number % modulus and any(all(words & needed for needed in d) for d in demands)
        ]
