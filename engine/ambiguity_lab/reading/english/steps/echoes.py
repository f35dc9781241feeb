"""A target that repeats words of the last reply, whose things could not be told apart as a list."""

from decimal import Decimal

from ...dialogue.choices import stems
from ...dialogue.lists import sentences
from ...dialogue.offers import Offer
from ...sheet import Sheet
from ...text.phrasebook import has, units
from ...text.shapes import Shapes
from ...values import find_values
from ..things import suits
from ..words import COMMON_NOUNS, FUNCTION_WORDS, Cues, Grammar, is_plural, singular
from .target import EXCEPTING, Target

_BEFORE_COUNTS = frozenset(("the", "those", "these", "all", "his", "her", "their"))
_ALL_OF_THEM = (["them"], ["those"], ["these"], ["them", "all"], ["all", "of", "them"])
_SPARING = EXCEPTING.union(Cues.keep, ("minus", "not"))
_DIRECTED, _LEADING_TO = ("send", "deploy", "buy", "pay"), (["to"], ["in"], ["with"], ["on"])
_LONGEST_PLACE, _OPENING_WORDS = 3, 6


def read_echo(target: Target, sheet: Sheet) -> bool:
    """Tie a target to the part of the last reply that it repeats, and say whether there is one."""
    offer = sheet.history.offer
    if target.message.has(_SPARING) or not _has_business(offer, sheet):
        return False
    found = _counted(target, offer) or _named(target, offer) or _directed(target, offer)
    if found:
        sheet.found(found.rstrip("."), target.span)
    return bool(found)


def _has_business(offer: Offer, sheet: Sheet) -> bool:
    """Whether an exchange is about the user's affairs, and is no mere question of fact."""
    if not offer.text or sheet.history.standing.kind == "refused":
        return False
    words = units(offer.exchange)
    is_own = has("en", "personal", words) or suits("", words) or offer.is_priced or offer.warns
    is_lesson = has("en", "lesson", words[:_OPENING_WORDS])
    return (is_own or sheet.profile.has_workspace) and not is_lesson


def _counted(target: Target, offer: Offer) -> str:
    """As in "those three" and "all 38", or "them" after a reply that counts one lot of things."""
    if target.words in _ALL_OF_THEM:
        is_tally = Shapes.tally.match(offer.text) and offer.is_looked_up and not offer.has_rivals
        lots = _lots(offer) if is_tally else []
        return lots[0][1] if len(lots) == 1 else ""
    words = target.words[:-1] if is_plural(target.words[-1]) else target.words
    own = _counts(words[-1]) if words[1:] and _BEFORE_COUNTS.issuperset(words[:-1]) else []
    if len(own) != 1 or own[0] == len(offer.options):
        return ""
    fitting = [said for count, said in _lots(offer) if count == own[0]]
    return fitting[0] if len(fitting) == 1 else ""


def _lots(offer: Offer) -> list[tuple[Decimal, str]]:
    """Each count of several things in the reply, with its sentence."""
    return [(n, said) for said in sentences(offer.text) for n in _counts(said) if n > 1]


def _counts(text: str) -> list[Decimal]:
    return [value.amounts[0] for value in find_values(text) if value.kind == "number"]


def _named(target: Target, offer: Offer) -> str:
    """As in "the yoga", by a word that is no kind of record and that one entry alone holds."""
    word = target.words[-1]
    is_bare = target.words[:-1] in ([], ["the"], ["my"]) and not target.is_described
    is_kind = singular(word) in COMMON_NOUNS or word in Cues.vague_scope or word in FUNCTION_WORDS
    if is_kind or not (is_bare and word.isalpha()):
        return ""
    own = stems(word, "en")
    return "" if own <= stems(" ".join(offer.options), "en") else offer.entry_with("".join(own))


def _directed(target: Target, offer: Offer) -> str:
    """As in "deploy it to staging", where the options were places and "it" is what they are for."""
    words = target.message.words
    link, *place = [words[at] for at in target.tail if words[at] not in Grammar.particle] or [""]
    if target.words != ["it"] or target.step not in _DIRECTED or [link] not in _LEADING_TO:
        return ""
    said = sentences(offer.text)
    choices = [units(s) for s in said if Shapes.series.search(s) or " or " in s]
    named = {*units(" ".join(place[:_LONGEST_PLACE]))} - FUNCTION_WORDS
    is_picked = len(choices) == 1 and any(map(offer.entry_with, named.intersection(*choices)))
    return said[0] if is_picked else ""
