"""What says which thing a definite phrase means: words after it, a name, an earlier mention."""

from ..parse.clauses import Clause
from ..parse.message import OPENING, Message, NounPhrase
from ..parse.tokens import NAME, NUMBER, PLAIN
from ..words import (
    COMMANDS,
    DETERMINERS,
    FUNCTION_WORDS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
    singular,
    verb_base,
)

_WRITTEN = frozenset((*Nouns.prose, *Nouns.piece))
_MANNER = frozenset((*Nouns.format, *Nouns.language, *Nouns.manner))
#: How far past its clause a setting may stand: "who is the author, in Hamlet?".
_AFTERTHOUGHT = 6
_SETTING = frozenset((*Grammar.locative, "of", "from", "for", "by", "with", "about"))


def is_cited(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """As in "the word necessary"; not "what does the word mean?"."""
    if singular(message.word(phrase.start, clause) or ".") not in Nouns.citing:
        return False
    cited, *rest = message.words[phrase.start + 1 : clause.end] or ["to"]
    if len(cited) == 1 and (not rest or rest[0] in Grammar.preposition):
        return True  # "The letter a"
    if not rest and singular(cited) in Nouns.undertaking:
        return False  # "The word problem"
    return cited not in FUNCTION_WORDS and (
        phrase.is_compound or "mean" in rest or not verb_base(cited)
    )


def is_described(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether what follows the noun says which one is meant."""
    link, rest = message.word(phrase.end, clause), message.words[phrase.end + 1 : clause.end]
    if not link:  # A colon may go on to list them.
        is_listing = message.words[phrase.end : phrase.end + 1] == [":"]
        return is_listing and is_plural(message.words[phrase.end - 1])
    if message.shapes[phrase.end] or link in Grammar.subject or link in ("[", "{"):
        return True
    if not rest:
        return False
    if link in ("for", "to") and message.is_asked_for(phrase.start - 1, clause) and len(rest) > 1:
        return True  # "What is the formula to find a root?"
    if link == "for" and phrase.noun in Nouns.citing:  # "The Welsh word for snow"
        return message.words[phrase.start] in Nouns.language or _is_tied(message, phrase, clause)
    is_shown = clause.verb in ("show", "give", "tell") and phrase.noun in Nouns.program
    if link == "to" and is_shown and rest[0] in COMMANDS and len(rest) > 1:
        return True  # "Show the command to list open ports"
    if link in Grammar.preposition:
        return _is_tied(message, phrase, clause)
    if link in Grammar.be:  # "If the bill is $90" says all that matters of it.
        return message.has_figure(phrase.end + 1, phrase.end + 2)
    if link in ("and", "or"):  # "The pros and the cons of" share what follows.
        twin = message.noun_phrase(phrase.end + 1 + (rest[0] == "the"), clause)
        return message.word(twin.end, clause) == "of" and phrase.noun not in Nouns.material
    return link in Grammar.describing or link.endswith(("ing", "ed"))


def _is_tied(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether a preposition goes with the noun before it, and not with the verb."""
    link, rest = message.words[phrase.end], message.words[phrase.end + 1 : clause.end]
    verb, is_text = clause.verb, phrase.noun in Nouns.material
    is_figure = rest[0] == "one" or message.has_figure(phrase.end + 1, phrase.end + 2)
    is_named = message.pins_down(phrase.end, clause.end)
    if link == "by":  # An author, or a means: "by replacing", "by how".
        return message.pins_down(phrase.end, phrase.end + 3) or not (is_text or verb)
    if link in Grammar.describing:  # "Can I grow the plant on a balcony?" says where.
        return bool(is_text or verb) or link != "on" or rest[0] not in ("a", "an")
    if link == "to" or (link == "from" and is_figure):
        is_reworked = verb in Verbs.transform and message.is_object(phrase, clause)
        is_length = is_text and not Nouns.unit.keys().isdisjoint(rest[:3])  # "to 200 words"
        return not is_length and (is_figure or not (is_text or is_reworked))
    is_reworked_text = is_text and verb in Verbs.transform
    if link == "from" and "to" in rest and (verb in Verbs.directed or is_reworked_text):
        return is_text and bool(message.names)  # "From A to B" is the change.
    if link not in Grammar.locating or is_figure or (link == "with" and is_text):
        return False
    if link == "for" and is_text and (verb in Verbs.transform or verb in Verbs.reading):
        return is_named  # Otherwise it gives the purpose.
    place = message.noun_phrase(phrase.end + 1 + (rest[0] in DETERMINERS), clause)
    return bool(place.noun) and (place.noun not in _MANNER or (link == "for" and not verb))


def is_part_of_request(message: Message, at: int, noun: str, clause: Clause) -> bool:
    """Whether the message has brought the thing in, or made something that it is part of."""
    before, made = message.words[:at], message.creation
    is_repeated = message.is_introduced(noun, at)
    if made < at and message.words[made] not in Verbs.pose:
        if before[-1] in Cues.specifying and at > made + 2 and noun not in Nouns.prose:
            return True  # "A riddle where the answer is time"
        is_text = not _WRITTEN.isdisjoint(before)
        if before[-1] in ("for", "to") and noun in Nouns.person and is_text:
            return True  # Whom it is for matters less than what it is about.
        is_made = at <= made + 2 and message.words[made] != "make"
        is_made = is_made and not (noun in Nouns.material and _receives(message, at, clause))
        is_source = noun in Nouns.material and noun not in Nouns.part and not is_repeated
        if (
            is_made
            or "who" in before[made:]
            or (not is_source and _is_in_clause(message, made, at))
        ):
            return True
    if noun not in Nouns.material:
        return is_repeated or clause.mood == "wish"
    # Text is not at hand just because it was mentioned: it takes some detail to supply it.
    is_told = clause.mood == "statement" and not message.requests
    detail = max(message.shapes[: clause.start], default=PLAIN)
    has_detail = (
        noun in Nouns.reply
        or message.words[at + 1] in Cues.earlier
        or detail >= (NAME if noun in Nouns.remark else NUMBER)
    )
    return is_told or (message.is_set_up(clause) and has_detail)


def _receives(message: Message, at: int, clause: Clause) -> bool:
    """In "give the poem a title", the title is made and the poem must exist."""
    return message.word(message.noun_phrase(at + 1, clause).end, clause) in ("a", "an")


def _is_in_clause(message: Message, start: int, end: int) -> bool:
    """Whether tokens `start:end` open a clause: "a poem that ...", "a note thanking ..."."""
    words = message.words
    return any(
        words[at] in ("that", "which", "why")
        or (
            words[at].endswith("ing")
            and (message.is_noun(at - 1) or words[at - 1] in ("about", "for"))
        )
        for at in range(start + 2, end)
    )


def is_placed(message: Message, clause: Clause) -> bool:
    """Whether a name elsewhere gives the thing its setting: "In Hamlet, who is the author?"."""
    words = message.words
    for at in message.names[:OPENING]:
        before = words[at - 1 - (words[at - 1] == "the")]
        is_earlier = at < clause.start and before not in ("to", "into")
        gives_setting = before in _SETTING or is_earlier or "'s" in words[at : at + 3]
        if gives_setting and at < clause.end + _AFTERTHOUGHT and not _is_role(message, at):
            return True
    return False


def _is_role(message: Message, at: int) -> bool:
    """Whether a word stands in the opening of "Suppose you work at Ikea, and ..."."""
    first = message.clauses[0]
    return at < first.end and first.verb in Verbs.pose and "you" in message.words[: first.head + 3]
