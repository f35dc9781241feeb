"""Definite descriptions, which take for granted that the hearer knows which thing is meant."""

from dataclasses import replace

from ...dialogue.referents import settle, settle_material
from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.material import has_inline_material
from ..parse.message import OPENING, Message, NounPhrase
from ..patterns import Shape
from ..words import FUNCTION_WORDS, Cues, Grammar, Nouns, Verbs
from .common_knowledge import is_discussed, is_input, is_worked_on, must_be_known, must_be_read
from .descriptions import is_cited, is_described, is_part_of_request
from .earlier_turns import talk_in_hand, turn_with

_AHEAD = frozenset(("or", "than", "and", ":", "of"))
_AFTER_STAND_IN = FUNCTION_WORDS | {""}
_BEFORE_INPUTS = frozenset((*Grammar.source, *Grammar.locating, *Grammar.describing, "to"))
_KINDS = frozenset((*Nouns.medium, *Nouns.language))
#: A longer message with no request in it tells its own story.
_LONGEST_REMARK = 10
_ENOUGH_BESIDE = 3
_IN_THIS_VERY_TEXT = Shape("<@noun.spelling> in|of this @noun.remark|message")


def read_definites(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.material:
        return
    for at, clause in message.each(cues, before=OPENING):
        if sheet.has_gap("referent", "material") or message.makes_something(clause):
            return
        if not _is_exempt(message, at, clause):
            clause = message.whole_of(clause)
            _read_phrase(message, sheet, _phrase_after(message, at, clause), clause)


def _phrase_after(message: Message, at: int, clause: Clause) -> NounPhrase:
    """The phrase that a determiner opens, with its head and whether that is pinned down."""
    phrase = message.noun_phrase(at + 1, clause)
    if phrase.noun in Nouns.material and message.words[at + 1] in _KINDS and phrase.end == at + 3:
        return replace(phrase, is_pinned=bool(message.shapes[at + 2]), is_compound=False)
    if message.word(phrase.end, clause) != "'s" or phrase.is_pinned:
        return phrase
    owned = message.noun_phrase(phrase.end + 1, clause)
    if owned.noun in Nouns.material:  # "The chef's description" is a text.
        return replace(owned, start=phrase.start)
    is_idea = owned.noun in Nouns.concept or phrase.noun in Nouns.unique  # "The liar's paradox"
    return replace(phrase, is_pinned=is_idea)


def _is_exempt(message: Message, at: int, clause: Clause) -> bool:
    """Whether the phrase that opens at `at` needs no reading, whatever its noun."""
    word, following = message.words[at], message.word(at + 1, clause)
    if clause.negated or not following:
        return True  # A ban is safe to follow broadly.
    is_kept = clause.verb in Cues.keep and clause is not message.commands[0]
    if is_kept and not (message.orders or message.has(Cues.vague_scope) or message.has(("only",))):
        return True  # So is "..., and keep the order".
    if message.shapes[at + 1]:
        return following not in _KINDS  # A name says which.
    if word in Grammar.definite and message.word(at - 1, clause) in ("not", "versus"):
        return True  # It is only ruled out, or set against another.
    if word in Grammar.definite:
        return message.word(at - 1, clause) == "for" and at - 1 == clause.head > clause.start
    if following in FUNCTION_WORDS or following == "way":
        return True
    if word in ("all", "every"):
        return clause.verb not in Verbs.transform or at != clause.head + 1
    # "Each" and "both" need a set, unless something gives them one.
    is_listed = word != "each" and message.has(("and", "or", "nor", "if"))
    return is_listed or message.names_something(0, at) or message.pins_down(0, message.size)


def _read_phrase(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    at = phrase.start - 1
    following = message.word(phrase.end, clause)
    is_best_one = following == "one" and phrase.noun.endswith("est")
    if not phrase.noun or following == "ones" or is_best_one:
        _read_headless(message, sheet, phrase, clause)
    elif not (
        phrase.is_pinned
        or message.words[at] == "your"
        or is_cited(message, phrase, clause)
        or is_described(message, phrase, clause)
        or is_part_of_request(message, at, phrase.noun, clause)
    ):
        _read_unfamiliar(message, sheet, phrase, clause)


def _read_headless(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    """A phrase with no noun of its own: "the thing", "the blue one", "the two"."""
    at, end = phrase.start - 1, phrase.end
    following, last = message.word(end, clause), message.words[end - 1]
    is_pair = last in ("two", "three") and following not in ("things", "most", "least")
    is_superlative = end > phrase.start and last.endswith("st")
    if last in Cues.stand_in and end > phrase.start and following not in Cues.stand_in:
        following, end = last, end - 1  # "The usual" is an adjective with nothing to modify.
    stands_in = following == "one" and message.word(end + 1, clause) in _AFTER_STAND_IN
    if not (following in Cues.stand_in or is_pair) or (is_superlative and not stands_in):
        return  # As in "the best thing" and "the cheapest one way fare".
    if is_pair or following in ("one", "ones"):
        # "The one who found it" says what it is; "the cheap one" needs a noun before it.
        looks_ahead = end == phrase.start or not _AHEAD.isdisjoint(message.words[end:])
        is_clear = message.names_something(0, clause.start if is_pair else at) or (
            looks_ahead and message.names_something(end + 1 - is_pair)
        )
    else:
        is_habit = following in ("usual", "needful") or (following == "others" and at < 3)
        is_habit = is_habit and message.word(end + 1, clause) != "way"
        is_clear = not is_habit and (
            message.is_set_up(clause)
            or message.names_something(end + 1, clause.end)
            or (following == "others" and message.names_something(0, at))
        )
    if not is_clear:
        settle(sheet, message.span(at, end + (not is_pair)), sheet.history.latest)


def _read_unfamiliar(message: Message, sheet: Sheet, phrase: NounPhrase, clause: Clause) -> None:
    is_counted = (
        message.words[phrase.start] in Grammar.number and message.words[phrase.start] != "two"
    )
    if (
        message.has_identifier
        or message.is_general
        or is_counted
        or _is_background(message, clause)
    ):
        return
    noun, span = phrase.noun, message.span(phrase.start - 1, phrase.end)
    is_basis = message.word(phrase.start - 2, clause) == "based on"
    if is_basis and noun not in Nouns.unique and (noun in Nouns.prose or not message.names):
        settle_material(sheet, span, turn_with(sheet.history, noun, to_work_on=True))
    elif message.order_in(clause):
        return  # Its target has a rule of its own, and this only describes that.
    elif _is_in_world(message, phrase, clause):
        return
    elif noun in Nouns.material and must_be_read(message, phrase, clause):
        if not has_inline_material(message, clause):
            # A text to discuss can be pasted; a file to rename has to be pointed out.
            find = settle_material if is_discussed(message, clause) or not clause.verb else settle
            is_wanted = message.is_asked_for(phrase.start - 1, clause)  # "What is the formula?"
            turn = turn_with(sheet.history, noun)
            find(sheet, span, turn or (talk_in_hand(sheet, clause) if is_wanted else None))
    elif must_be_known(message, phrase, clause):
        may_follow = clause.verb or "\n\n" in message.text
        if not (may_follow and has_inline_material(message, clause)):
            turn = turn_with(sheet.history, noun, to_work_on=is_worked_on(message, clause))
            settle(sheet, span, turn or talk_in_hand(sheet, clause))


def _is_in_world(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether the rest says enough. Not if it supposes, or asks what "the contract" does."""
    start, end = phrase.start, phrase.end
    is_text = phrase.noun in Nouns.material
    is_agent = is_text and message.word(start - 2, clause) == "does" and not phrase.is_compound
    if is_agent or message.word(clause.head, clause) == "if":
        return False
    if message.asks_of_world(start, end) or _IN_THIS_VERY_TEXT(message, end - 1, clause):
        return True
    if is_text and _is_incidental(message, phrase, clause) and message.says_plenty(start, end):
        return True
    if is_text:
        is_needed = message.commands or phrase.noun in Nouns.prose
    else:
        is_changed = clause.is_action and message.is_object(phrase, clause)
        is_needed = is_changed or is_input(message, phrase, clause)
    return not (is_needed or message.orders) and message.says_plenty(start, end, _ENOUGH_BESIDE)


def _is_incidental(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether a text's noun stands where no input does: "explain interest over the long term"."""
    link = message.word(phrase.start - 2, clause)
    is_adjunct = link in Grammar.preposition and link not in _BEFORE_INPUTS
    return is_adjunct and phrase.noun not in Nouns.prose and not is_worked_on(message, clause)


def _is_background(message: Message, clause: Clause) -> bool:
    """Whether a clause only tells the speaker's story, or sets a rule for what is to be written."""
    if clause.mood != "statement":
        return False
    if not message.requests and message.size > _LONGEST_REMARK:
        return True
    is_rule = message.creation < message.size and not Grammar.modal.keys().isdisjoint(
        message.rest(clause)
    )
    is_later = any(request.end <= clause.start for request in message.requests[:1])
    return is_rule or is_later or message.words[clause.head] in ("i", "my", "we", "our")
