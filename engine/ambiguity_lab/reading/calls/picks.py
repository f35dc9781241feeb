"""What a user picks by its place in a list: "the second one", "option 3"."""

import re
from typing import NamedTuple

from .passages import Mention, Passage
from .phrases import Phrases
from .vocabulary import WORDS, sense

_ENTRY = re.compile(
    r"^[#* ]{0,6}(?:[a-z]{1,12} )?(\d{1,2})[.):](?!\d)|(?<=[:;,] )\(?(\d)[.)] ", re.MULTILINE
)
_BULLET = re.compile(r"^[-*•] ", re.MULTILINE)


class Picks(NamedTuple):
    chosen: list[Mention]
    passed_over: list[Mention]


def places_picked(reply: Passage, nouns: frozenset[str] = frozenset()) -> dict[int, Mention]:
    """The places that a reply names, with -1 for the last."""
    places = {
        int(m[1]): Mention(reply, *m.span()) for m in Phrases.by_number.finditer(reply.folded)
    }
    for listed in Phrases.several.finditer(reply.folded):
        places |= {int(n): Mention(reply, *listed.span()) for n in re.findall(r"\d", listed[0])}
    if last := Phrases.the_last.search(reply.folded):
        places[-1] = Mention(reply, *last.span())
    for value in reply.values:
        mention = Mention(reply, value.start, value.end)
        if value.kind == "ordinal" and mention.words_before(1) in (["the"], ["and"], []):
            after = mention.words_after(1)
            if (
                mention.words_before(2) == ["for", "the"]
                and mention.words_before(3)[0] not in WORDS.opting
            ):
                continue  # "Evening for the first" says how, and not which.
            picks = not after or after[0] in WORDS.choosing or sense(after[0]) in nouns
            if picks and (after or mention.words_before(1) or len(reply.words) == 1):
                places[int(value.amounts[0])] = mention
    return places


def picked_entries(listing: Passage, nouns: frozenset[str] = frozenset()) -> Picks | None:
    """The entries of the assistant's list that the reply picks, and the others."""
    if listing.partner is None or not (entries := _entries(listing)):
        return None
    if not (places := places_picked(listing.partner, nouns)):
        return None
    chosen = [entry for place, entry in entries if place in places]
    chosen += [entries[-1][1]] * (-1 in places)
    return Picks(chosen, [entry for _, entry in entries if entry not in chosen]) if chosen else None


def _entries(listing: Passage) -> list[tuple[int, Mention]]:
    """Each entry runs to the next. The last ends where a paragraph starts at the margin."""
    text = listing.folded
    starts = [(int(m[1] or m[2]), m.start()) for m in _ENTRY.finditer(text)]
    starts = starts or [(n, m.start()) for n, m in enumerate(_BULLET.finditer(text), 1)]
    if len(starts) < 2:
        return []
    after = re.compile(r"\n\n(?=\w)|\Z").search(text, starts[-1][1])
    ends = [*(start for _, start in starts[1:]), after.start() if after else len(text)]
    return [(n, Mention(listing, start, end)) for (n, start), end in zip(starts, ends, strict=True)]
