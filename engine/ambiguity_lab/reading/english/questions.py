"""The words of a request that a natural question about it is built from.

`data/lexicon/en/phrases.toml` has the wordings, and says what each slot holds.
"""

import re
from bisect import bisect_left
from itertools import takewhile

from ..stakes import STEPS
from ..text.layout import Span
from .parse.clauses import Clause
from .parse.message import Message
from .parse.orders import target_of
from .words import (
    COMMANDS,
    DETERMINERS,
    FUNCTION_WORDS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_known,
    is_plural,
    singular,
    verb_base,
)

_LONGEST_PHRASE = 7
_LONGEST_COMPLAINT = 4
_POINTERS = frozenset((*Grammar.pronoun, *Grammar.demonstrative))
_PERSONAL = _POINTERS.union(Grammar.speaker, Grammar.possessive, ("you",))
_NEVER_CAPITALS = DETERMINERS | _POINTERS
_QUALITIES = frozenset((*Grammar.adjective, *Cues.comparative))
_AFTER_OBJECT = _QUALITIES.union(Grammar.negator, ("everywhere",))
_TEXTS = frozenset(
    (*Nouns.material, *Nouns.enclosure, *Nouns.own_work, *Nouns.element, "invoice", "pic")
)
_SHOWN = _TEXTS - {"word", "phrase", "term"}
_READING = frozenset((*Verbs.transform, *Verbs.mend, *Verbs.inspect, "explain", "reply", "debug"))
_NO_HEADS = frozenset((*Cues.vague_scope, "difference", "money"))
_WHOLES = frozenset((*Grammar.vague_noun, "work"))
_UNTELLING_VERBS = FUNCTION_WORDS.union(Verbs.light, ("like", "mean", "know", "take", "afford"))
_PAST = ("did", "was", "were", "had", "have")
_PARTICLES = ("back", "up", "off", "out", "down")
_PARTS = ("paragraph", "sentence", "line", "page", "chapter", "section", "verse", "slide")


def slots(message: Message, span: Span, *, has_talk: bool) -> dict[str, str]:
    """What the words at `span`, and the clause that they stand in, give a question."""
    start = bisect_left(message.spans, (span[0], 0))
    end = bisect_left(message.spans, (span[1], 0))
    clause = next((c for c in message.clauses if c.start <= start < c.end), None)
    if clause is None or start == end:
        return {}
    found = _of_words(message, start, end, clause)
    found |= _of_request(message, range(start, end), clause, is_person="person" in found)
    if not has_talk and message.words[start] in ("this", "these") and clause.mood != "statement":
        is_read = clause.verb in _READING and not message.orders
        found["unread"] = found.get("noun", "") * (is_read and found.get("kind") in Nouns.material)
        if "noun" not in found:
            found["unseen"] = "what you're referring to" * (end == start + 1)
        elif found["kind"] in _SHOWN and "material" in found:
            found["unshown"] = f"the {found['noun']}"
    is_contrast = message.words[end - 1] == "difference" and not clause.is_action
    found["difference"] = "difference" * is_contrast
    found["own"] = found.get("phrase", "") * (message.words[start] in ("my", "our"))
    found["figures"] = "figures" * (clause.verb in Verbs.computing)
    found["choosing"] = "choosing" * (clause.verb in ("pick", "choose", "decide"))
    found["property"] = found.get("phrase", "") * (
        found.get("kind") in Nouns.value and clause.verb in Verbs.revise
    )
    found["entry"] = found.get("phrase", "") * ("noun" in found)
    if found["entry"] and message.words[start] in Grammar.ordinal:
        found["entry"] = f"the {found['entry']}"
    found["part"] = found["entry"] * (found.get("kind") in _PARTS)
    if (
        Grammar.indefinite.keys().isdisjoint(message.words[clause.start : start])
        or "some" in message.vocabulary
    ):
        found["wanted"] = found.get("noun", "")
    if message.word(end, clause) == "for":
        found["meant_for"] = found.get("kind", "")
    found["echo"] = turned(message, start, end) * (message.words[start] == "what")
    found["where"] = "Where" * (message.words[start:end] == ["there"])
    if clause.mood == "question" and "noun" not in found:
        found["asking"] = "asking"
        found["choosing"] = "choosing" * ("which" in message.words[max(0, start - 1) : start + 1])
        found["wished"] = _wished(message, start, clause) if end == start + 1 else ""
    return found


def _wished(message: Message, pronoun: int, clause: Clause) -> str:
    """What the user asks how to do: the "turn off" of "how do I turn it off"."""
    verb, particle = message.word(pronoun - 1, clause), message.word(pronoun + 1, clause)
    doer = message.word(pronoun - 2, clause)
    is_own = doer in ("i", "we", "to") or (doer == "you" and message.words[clause.head] == "how")
    is_bare = verb.isalpha() and verb_base(verb) in (None, verb) and not message.has(_PAST)
    if not (is_own and is_bare) or verb in _UNTELLING_VERBS:
        return ""
    return f"{verb} {particle}" if particle in Grammar.particle else verb


def _of_words(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    if message.words[start] in ("with", "on") and start + 1 < end:  # After "help me"
        return {"topic": _topic(message, start + 1, end)}
    first, size = message.words[start], end - start
    nouns = [at for at in message.nouns(start, end) if message.words[at] not in Cues.withheld]
    is_phrase = first in DETERMINERS or first in Grammar.quantifier or nouns[:1] == [start]
    found = {"several": "ones" * (first in ("those", "these", "them"))}
    if nouns and (is_phrase or clause.mood == "fragment"):
        found["phrase"] = turned(message, start, end)
    if message.word(start + 1, clause) in ("with", "on"):
        found["topic"] = _topic(message, start + 2, end)
    common = [at for at in nouns if not message.shapes[at] and message.words[at] not in _NO_HEADS]
    common = [at for at in common if message.words[at] not in Cues.entry_label]
    common = [at for at in common if not _is_verb(message, at)]
    if message.words[end - 1] in ("one", "ones") and size > 1:  # "The red one" has no noun.
        found["several"] = "ones" * (message.words[end - 1] == "ones")
    elif common and (is_phrase or size < 3) and size <= _LONGEST_PHRASE:
        head = next(at for at in common if at + 1 not in common)
        sort = f"{message.words[head - 1]} " * _is_compound(message, head, clause)
        found |= {"noun": sort + message.words[head], "kind": sort + singular(message.words[head])}
    elif first in _POINTERS and size < 3:
        found |= _of_pointer(message, start, clause)
    return found | _of_text(message, start, end, clause)


def _topic(message: Message, start: int, end: int) -> str:
    """What help is wanted in, if it is a particular thing: "your essay", but not "a form"."""
    is_particular = start < end and message.words[start] not in Grammar.indefinite
    return turned(message, start, end) * (is_particular and message.names_something(start, end))


def _is_verb(message: Message, at: int) -> bool:
    """As in "these figures add up", "this email saying no" and "the missing bits"."""
    if " " in message.words[at]:
        return message.words[at] in COMMANDS
    modifies = not _WHOLES.isdisjoint(message.words[at + 1 : at + 2])
    return message.words[at].endswith("ing") and (modifies or message.words[at - 1] in _TEXTS)


def _is_compound(message: Message, head: int, clause: Clause) -> bool:
    """Whether a noun needs the one before it: "cover letter", "press release"."""
    sort = message.word(head - 1, clause)
    is_plain = sort.isalpha() and not (message.shapes[head - 1] or is_plural(sort))
    is_made = message.word(head - 2, clause) in (*Grammar.indefinite, *Grammar.adjective)
    return is_plain and is_made and sort not in _NO_HEADS and message.is_noun(head - 1)


def _of_pointer(message: Message, at: int, clause: Clause) -> dict[str, str]:
    word = message.words[at]
    is_receiver = word == "her" and message.word(at - 1, clause) in ("give", "let", "make", "help")
    owns = word in ("his", "her", "their") and not is_receiver
    if owns and (owned := message.noun_phrase(at + 1, clause).noun):
        return {"owned": owned}
    if Grammar.pronoun.get(word) == "person" or _are_people(message, at, clause):
        return {"person": word}
    if word == "it" and message.word(clause.head, clause) == "why":
        return {"complaint": _fault_in_question(message, at, clause)}
    opens = at == clause.head and clause.mood == "statement"
    if not (opens or (word == "its" and message.word(at - 1, clause) != "if")):
        return {}
    said = ["is"] * (word == "its") + [
        *takewhile(_is_same_clause, message.words[at + 1 : clause.end])
    ]
    is_plain = word in ("it", "its") and not message.pins_down(at, clause.end)
    return {"complaint": _complaint(said) if is_plain or message.has(Cues.problem) else ""}


def _are_people(message: Message, at: int, clause: Clause) -> bool:
    """Whether "they" act or "them" are spoken to. Of "are they safe", nothing can be told."""
    word, before, after = (message.word(at + step, clause) for step in (0, -1, 1))
    if word == "they":
        return after not in Grammar.be and (before == "did" or before not in Grammar.auxiliary)
    is_addressed = before in Verbs.addressing or before == "to"
    return word == "them" and (is_addressed or after in ("know", *Grammar.indefinite))


def _fault_in_question(message: Message, at: int, clause: Clause) -> str:
    """The "won't turn on" of "why won't it turn on"."""
    said = [*message.words[clause.head + 1 : at], *message.words[at + 1 : clause.end]]
    return _complaint(said) * (said[1:2] == ["not"] and said[0] in Grammar.auxiliary)


def _is_same_clause(word: str) -> bool:
    return word not in Grammar.coordinator and word not in Grammar.subordinator


def _of_text(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    """The text that the words name or stand beside: "the receipt I uploaded", "line 12"."""
    near = (*reversed(range(start, end)), start - 1, end, end + 1)
    near = tuple(at for at in near if at != clause.head or not clause.verb)
    texts = (at for at in near if singular(message.word(at, clause) or ".") in _TEXTS)
    if (at := next(texts, None)) is None:
        return {}
    if message.words[at] in Nouns.quality:
        return {"phrase": ""}
    noun = message.text[slice(*message.spans[at])]
    owners = (i for i in range(max(clause.start, at - 2), at) if message.words[i] in ("my", "our"))
    if (owner := next(owners, None)) is not None:
        material = turned(message, owner, at + 1)
    elif at + 2 == end and message.has_figure(at + 1, end):
        material = turned(message, at, end)
    else:
        material = f"the {noun if message.words[at] in Nouns.acronym else message.words[at]}"
    return {
        "material": material,
        "it": "it" if singular(message.words[at]) == message.words[at] else "them",
    }


def _of_request(
    message: Message, doubt: range, clause: Clause, *, is_person: bool
) -> dict[str, str]:
    order = message.order_in(clause)
    verb = order.verb if order else clause.verb
    if verb not in COMMANDS and not (order and order.step):
        return {}
    if verb in Verbs.unasked or (is_person and not order):
        return _echo(message, doubt, clause, is_person=is_person)
    verb = Grammar.turned.get(verb, verb)
    start, end = order[3:5] if order else target_of(message, clause.head + 1, clause.end)
    while end - 1 > start and message.words[end - 1] in _AFTER_OBJECT:
        end -= 1
    acted_on = _with_complement(message, verb, range(start, end), doubt, clause)
    if acted_on is None:
        return {}
    if verb == "make" and message.word(start, clause) not in Grammar.indefinite:
        verb, acted_on = "change", _made(message, end, clause)
    thing = "" if message.word(start, clause) in Grammar.wh else turned(message, start, end)
    action, space, particle = verb.partition(" ")
    found = {"verb": verb, "object": re.sub(r"^an? ", "the ", thing)}
    if thing in _POINTERS and particle and action in Verbs.directed:  # "Send it over"
        found = {"verb": action, "object": f"{thing} {particle}"}
    found["deed"] = found["object"] * (verb in Verbs.carrying and verb not in STEPS)
    found["link"] = "to" if message.words[doubt.start - 1] == "to" else "with"
    is_rescheduled = verb == "move" and message.words[end - 1] in Nouns.engagement
    found["engagement"] = found["object"] * is_rescheduled
    if start in doubt or start == end:
        takes_thing = is_person and verb in Verbs.directed and verb not in Verbs.addressing
        found["aimed_at" if is_person or verb == "invite" else "acted_on"] = (
            f"{action} it{space}{particle} to" if takes_thing else acted_on
        )
    if (
        start < end
        and is_plural(head := message.words[end - 1])
        and singular(head) in Nouns.counted
    ):
        found["counted"] = turned(message, start + (message.words[start] in Cues.some), end)
    if message.word(clause.head - 1, clause) in Cues.own_act:
        found["own_verb"] = verb
    return found


def _with_complement(
    message: Message, verb: str, target: range, doubt: range, clause: Clause
) -> str | None:
    """A verb with the words that belong to it: "reply to", "push back". None if it is a noun."""
    link = message.word(clause.head + 1, clause)
    if link == "me" and message.words[doubt.start - 1] in Grammar.preposition:  # "Sign me up for"
        return turned(message, clause.head, doubt.start).lower()
    is_linked = not target and link in Grammar.preposition and doubt.start == clause.head + 2
    if link in ("using", "without") and verb in Verbs.transform:
        return ""
    if is_linked and verb == clause.verb:  # Not the "of" after "tldr".
        return None if link == "for" and verb in Nouns.material else f"{verb} {link}"
    is_further_on = not target and message.word(doubt.start - 1, clause) in ("about", "for")
    if is_further_on or verb == "make sure":
        return ""
    beside = (link, message.word(target.stop, clause)) if target and " " not in verb else ()
    is_governing = message.word(target.stop + 1, clause) in ("of", "to", "front", *Grammar.definite)
    particles = [
        word for word in beside if word in _PARTICLES and (word == link or not is_governing)
    ]
    return " ".join([verb, *particles[:1]])


def _made(message: Message, end: int, clause: Clause) -> str:
    """What "make" does to the object that ends at `end`: "make shorter", or just "change"."""
    if singular(message.words[end - 1]) in Nouns.work:  # "Make those changes"
        return "make"
    quality = message.word(end, clause)
    is_plain = quality in _QUALITIES and not message.has(("less", "more", "sound", "look"))
    return f"make {quality}" if is_plain else "change"


def _echo(message: Message, doubt: range, clause: Clause, *, is_person: bool) -> dict[str, str]:
    """A verb with the words that it needs to be asked about: "reply to", "put in a table"."""
    lead = message.words[clause.head : doubt.start]
    if is_person:
        is_linked = len(lead) == 2 and lead[1] in Grammar.preposition
        is_whole = len(lead) == 1 and clause.verb not in ("give", "let", "make")
        return {"aimed_at": " ".join(lead)} if is_whole or is_linked else {}
    is_placed = len(lead) == 1 and message.word(doubt.stop, clause) in (
        "in",
        "into",
        "on",
        "onto",
        "to",
    )
    end = clause.end - (message.words[clause.end - 1] in Grammar.courtesy)
    rest = turned(message, doubt.stop, end) if is_placed else ""
    return {"acted_on": f"{clause.verb} {rest}"} if rest else {}


def _complaint(rest: list[str]) -> str:
    """What is said of "it" in "it's not working", if that is short."""
    said = [word for word in rest if word not in Grammar.courtesy and word != "still"]
    if not 0 < len(said) <= _LONGEST_COMPLAINT or not _PERSONAL.isdisjoint(" ".join(said).split()):
        return ""
    if said[-1] in (*Grammar.auxiliary, "not") or not all(map(is_known, said)):
        return ""
    if "not" not in said and not Cues.assent.keys().isdisjoint(said):
        return ""  # "It was fine yesterday" is not the fault.
    if said[0] not in Grammar.auxiliary and not (
        said[0] in Verbs.past or said[0].endswith(("s", "ed"))
    ):
        return ""
    text = " ".join(said).replace("will not", "won't").replace("can not", "can't")
    return re.sub(r" not\b", "n't", text) if said[0] in Grammar.auxiliary else text


def turned(message: Message, start: int, end: int) -> str:
    """Tokens `start:end` as the assistant would say them back: "my essay" is "your essay"."""
    if not 0 < end - start <= _LONGEST_PHRASE:
        return ""
    said, reached = "", message.spans[start][0]
    for (first, last), word in zip(message.spans[start:end], message.words[start:end], strict=True):
        if first >= reached:  # The two words of "it's" share one span.
            typed = word if word in _NEVER_CAPITALS else message.text[first:last]
            said += " " * (first > reached) + Grammar.turned.get(word, typed)
            reached = last
    return said
