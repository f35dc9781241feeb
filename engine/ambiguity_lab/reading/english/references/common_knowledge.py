"""When an agent has to be shown the thing that "the ..." names, and when it can do without."""

from ..parse.clauses import Clause
from ..parse.message import Message, NounPhrase
from ..words import COMMON_NOUNS, TEXT_VERBS, Cues, Grammar, Nouns, Verbs, is_plural, singular
from .descriptions import is_placed

_OWNING = ("my", "our", "your")
_BEFORE_KINDS = frozenset(("a", "an", "for", "after", "when", "before", "during", "does", "do"))
#: A longer message has room to make an ordinary noun familiar.
_SHORT = 26


def is_discussed(message: Message, clause: Clause) -> bool:
    """Whether a clause asks for words about its things, and not for something done to them."""
    if verb := clause.verb:
        return verb in TEXT_VERBS or verb in Verbs.reading or verb not in Verbs.act
    if clause.mood == "statement":  # "If the roof is flat, what will it cost?"
        is_premise = message.words[clause.head] == "if" and not message.has(Grammar.speaker)
        return is_premise and any(request.mood == "question" for request in message.requests)
    return clause.mood == "question" or (clause.mood == "fragment" and clause.start == 0)


def is_worked_on(message: Message, clause: Clause) -> bool:
    """Whether a clause, or the command that it leads up to, wants more than an explanation."""
    if clause.mood == "question" or not (clause.verb or message.commands):
        return False
    verb = clause.verb or message.commands[0].verb
    return verb not in Verbs.inform or verb in Verbs.reading or verb == "compare"


def must_be_read(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether the agent needs a text itself, and cannot just pass it on or know it by name."""
    if _modifier(message, phrase).endswith("est") and clause.verb not in Verbs.transform:
        return False  # "The silliest riddle" is any that the agent can think of.
    if (
        message.word(phrase.start - 3, clause) in Nouns.of_a_work
        or message.word(phrase.start - 2, clause) in Verbs.authoring
    ):
        return False  # "The plot of the matrix" is that of a title.
    is_in_reply = phrase.noun in Nouns.coming and message.word(phrase.start - 2, clause) == "in"
    if is_in_reply and clause.verb not in Verbs.searching:
        return False
    if clause.verb in Verbs.transform:
        return not (phrase.is_compound and phrase.noun in Nouns.concept)
    if phrase.noun in Nouns.enclosure:
        return clause.verb not in Verbs.act or clause.verb in Verbs.reading or clause.verb == "open"
    if message.words[phrase.start - 1] in _OWNING or is_placed(message, clause):
        return False
    if not phrase.is_compound:
        return is_discussed(message, clause) or not message.names
    if phrase.noun in Nouns.concept and clause.mood == "question":
        return False
    if phrase.noun in Nouns.term:  # "The wave equation" is a term; "the press release" is not.
        return is_input(message, phrase, clause) and phrase.noun not in Nouns.concept
    return is_discussed(message, clause) or is_input(message, phrase, clause)


def must_be_known(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """To lock "the door", an agent can look around. To discuss "the stadium", it must be told."""
    noun, first = phrase.noun, message.words[phrase.start]
    if phrase.is_compound and first in Nouns.titled:
        return False
    if _goes_without_saying(message, phrase, clause) or message.is_set_up(clause):
        return False
    if is_input(message, phrase, clause):
        return not (phrase.is_compound and noun in Nouns.concept)
    discussed = is_discussed(message, clause)
    is_opening = not message.names_something(0, clause.start)
    if first in Cues.resulting:
        return discussed and is_opening
    is_modified = phrase.is_compound or _modifier(message, phrase).endswith(("est", "ed"))
    # "The cold war" and "the big bang" are names, however they are typed.
    is_modified = is_modified or (
        discussed
        and phrase.end - phrase.start > 1
        and first not in Cues.earlier
        and first not in Cues.typical
        and noun not in Nouns.aspect
    )
    if is_modified or noun in Grammar.time or is_placed(message, clause):
        return False
    if noun not in Nouns.instance:
        # A noun that is no common kind of thing may well be a name: "the hobbit".
        is_bare = (
            discussed
            and is_opening
            and message.size <= _SHORT
            and (noun in COMMON_NOUNS or (bool(clause.verb) and clause.verb not in Verbs.asking))
        )
        return is_bare and not _is_generic(message, phrase, clause)
    if discussed:
        return bool(clause.verb) or is_opening
    means_all = is_plural(message.words[phrase.end - 1]) and clause.verb in Verbs.routine
    return not (means_all or message.names)


def _modifier(message: Message, phrase: NounPhrase) -> str:
    """The first word of a phrase, unless that is its noun: "best", but not "test"."""
    word = message.words[phrase.start]
    return "" if singular(word) in Nouns.instance else word


def _goes_without_saying(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """As in "the sun", "my bike", "the current rate" and "in the folder"."""
    link, determiner = message.word(phrase.start - 2, clause), message.words[phrase.start - 1]
    is_here = phrase.noun in Nouns.setting and (
        link in Grammar.locative or clause.verb in Verbs.fetching
    )
    is_now = message.words[phrase.start] == "current"
    return determiner in _OWNING or phrase.noun in Nouns.unique or is_here or is_now


def is_input(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Whether the thing is what a task works from, which no general knowledge can replace."""
    verb, link = clause.verb, message.word(phrase.start - 2, clause)
    is_superlative = _modifier(message, phrase).endswith("est")
    if is_superlative or not message.commands or _is_named(message, clause):
        return False
    if link in Grammar.source:  # "Animals from the savanna" only says which animals.
        is_worked = link != "from" or verb in Verbs.transform or verb in Verbs.computing
        return phrase.noun in Nouns.material or (is_worked and is_discussed(message, clause))
    if link == "in":
        return verb in Verbs.searching
    if verb in Verbs.computing:  # In "compute the area of the plot", the area is the outcome.
        return link == "of"
    reworks = verb in Verbs.transform and verb not in Verbs.surveying
    reworks = reworks or (verb in Verbs.sorting and phrase.noun in Nouns.material)
    return reworks and message.is_object(phrase, clause)


def _is_named(message: Message, clause: Clause) -> bool:
    """Whether a name may say which thing is meant. One after "to" is what it is to become."""
    return any(message.word(at - 1, clause) not in ("to", "into", "as") for at in message.names)


def _is_generic(message: Message, phrase: NounPhrase, clause: Clause) -> bool:
    """Beside a bare noun or "a ...", "the" speaks of a kind: "Is the tomato a fruit?"."""
    link, following = message.word(phrase.start - 2, clause), message.word(phrase.end, clause)
    if link in Grammar.locative or message.has(Verbs.generic) or message.names:
        return True
    is_classed = following in ("a", "an") or (following and message.is_noun(phrase.end))
    if link in Grammar.be and is_classed:
        return True
    if link in ("about", "on") and message.creation < phrase.start:
        return True  # A poem about the subway
    own = range(phrase.start, phrase.end)
    others = [at for at in message.nouns(clause.head, clause.end) if at not in own]
    is_typical = bool(others) and message.words[phrase.start] in Cues.typical
    if is_typical or sum(at < phrase.start for at in others) > 1:
        return True
    if message.has(("or",)) or message.words[clause.end - 1] == "have":
        return True
    is_of_anyone = message.has(Grammar.anyone) or message.has(("you", "we"))
    has_kind = any(message.words[at - 1] in _BEFORE_KINDS for at in others)
    return not clause.verb and (is_of_anyone or has_kind)
