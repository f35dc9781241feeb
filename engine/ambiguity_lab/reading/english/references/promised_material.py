"""Material that a message promises: "below", "the given list"."""

from ....messages import Turn
from ...dialogue.referents import settle_material
from ...sheet import Sheet
from ..parse.clauses import Clause
from ..parse.material import has_inline_material, is_label
from ..parse.message import Message
from ..parse.tokens import NAME
from ..words import DETERMINERS, TEXT_VERBS, Cues, Grammar, Nouns, Verbs


def read_promises(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.material:
        return
    for at, clause in message.each(cues):
        tokens = _promise(message, at, clause)
        if tokens is None or (is_label(message.words[tokens[1] - 1]) and ":" in message.vocabulary):
            continue
        if not has_inline_material(message, clause) and not _is_spelled_out(message, tokens[1]):
            history = sheet.history
            is_fresh = message.words[at] in Cues.promise_here or message.words[at] in Cues.handover
            turn = history.handed_in if is_fresh else history.supplied
            settle_material(sheet, message.span(*tokens), turn or _code_in_view(message, sheet, at))
        return


def _code_in_view(message: Message, sheet: Sheet, at: int) -> Turn | None:
    """While files are being edited, "the given tag" and "the label below" are in those files."""
    is_edit = not any(clause.verb in TEXT_VERBS for clause in message.commands)
    is_placed = message.words[at] not in ("attached", "enclosed", "following", "uploaded")
    return sheet.history.workspace if is_edit and is_placed else None


def check_open_ending(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    """A message that ends on its colon, or on an empty fence, has lost what was to follow."""
    if (
        sheet.ends_open
        and message.clauses
        and not sheet.has_gap("material", "referent")
        and not _cues_reply(message)
    ):
        settle_material(sheet, message.span_of(message.clauses[-1]), sheet.history.handed_in)


def _cues_reply(message: Message) -> bool:
    """Whether a closing colon only opens the reply, as in "Answer:", or is itself cited."""
    is_making = all(c.verb in Verbs.create or not c.verb for c in message.requests)
    is_whole = (
        is_making
        and message.names_at_least(3)
        and not message.has(("this", "these", "for me", *Cues.handover))
    )
    is_cited = message.words[-4:-2] in (["start", "with"], ["begin", "with"]) and message.is_noun(
        message.size - 2
    )
    return message.words[-1] == ":" and (message.words[-2] in Nouns.coming or is_whole or is_cited)


def _promise(message: Message, at: int, clause: Clause) -> tuple[int, int] | None:
    """The tokens that promise material, if the word at `at` is used so."""
    word = message.words[at]
    before, after = message.word(at - 1, clause), message.word(at + 1, clause)
    phrase = message.noun_phrase(at + 1 + (after in DETERMINERS), clause)
    if word in Verbs.telling and _is_told_to_come(message, at, clause):
        return clause.head, min(clause.end, at + 4)
    if word in Cues.handover:
        return (at, phrase.end) if _hands_over(message, at) else None
    if word == "following" and after in Grammar.time:
        return None
    if word == "given" and (before == "a" or at == clause.head or after in DETERMINERS):
        return (at, phrase.end) if _gives_input(message, at, phrase.noun, clause) else None
    if (
        word in Cues.promise
        and word.endswith("ed")
        and word not in Cues.promise_after
        and message.has_identifier
    ):
        return None  # "The named pipes in /tmp"
    is_described = word not in Cues.promise_here and (word in Cues.reported or before != "the")
    if is_described and word not in ("attached", "enclosed") and _only_reports_fault(message):
        return None  # "The specified key does not exist"
    if word in Cues.promise and before in Grammar.definite:
        return at - 1, phrase.end
    if word in Cues.promise and word != "below" and phrase.noun and phrase.start == at + 1:
        is_headed = before in Grammar.preposition or before == "each" or at - 1 == clause.head
        return (at, phrase.end) if is_headed else None
    start = min(at, max(clause.head, at - 2))
    return (start, at + 1) if _trails_noun(message, at, clause) else None


def _only_reports_fault(message: Message) -> bool:
    return not (message.requests or message.has(("if",))) and message.has(Cues.problem)


def _is_told_to_come(message: Message, at: int, clause: Clause) -> bool:
    """As in "A baker describes her recipe.", which leaves out what the baker said."""
    is_anyone = message.words[0] in ("a", "an", "someone") and clause.start == 0 and at < 5
    is_active = message.word(at - 1, clause) not in Grammar.be
    is_empty = message.word(at + 1, clause) in (*Grammar.possessive, "what", "a", "an", "some")
    return (
        is_anyone
        and is_active
        and is_empty
        and bool(message.commands)
        and not message.has_figure(0, clause.end)
    )


def _hands_over(message: Message, at: int) -> bool:
    """Whether "here is ..." or "you are given ..." still owes what it announces."""
    if message.words[at].startswith("here"):
        if message.requests and not Nouns.announcing.keys().isdisjoint(message.words[at : at + 4]):
            return False
        # A name in the request that follows is no part of what is announced.
        end = next((r.start for r in message.requests[:1] if r.start > at), message.size)
        is_given = message.pins_down(at, end) or max(message.shapes[at:]) > NAME
        return not is_given and ":" not in message.words[at:-1]
    return not (message.words[at].startswith("you") and message.is_general)


def _gives_input(message: Message, at: int, noun: str, clause: Clause) -> bool:
    """As in "given a sentence"; not "given the risks", nor "given a circle of radius 7"."""
    if not noun or message.is_general:
        return False
    if message.word(at - 1, clause) == "a":
        return clause.mood != "question"
    is_input = (
        at == 0 or message.word(at + 1, clause) in Grammar.indefinite or noun in Nouns.material
    )
    return is_input and not message.pins_down(at, clause.end)


def _trails_noun(message: Message, at: int, clause: Clause) -> bool:
    """As in "the notes below"; not "below zero", nor "provided by the city"."""
    word = message.words[at]
    before, after = message.word(at - 1, clause), message.word(at + 1, clause)
    if word in Cues.promise_last and before in Grammar.be:  # "A sentence is shown."
        return (
            message.words[0] in Grammar.indefinite
            and clause.start == 0
            and not message.pins_down(0, clause.end)
        )
    if word in Cues.promise_last:
        is_announced = word == "follows" and message.words[clause.start] in Grammar.indefinite
        is_definite = "the" in message.words[max(clause.start, at - 6) : at]
        return not after and message.word(at - 2, clause) != "as" and (is_definite or is_announced)
    if (
        word not in Cues.promise_after
        or after in DETERMINERS
        or after in ("to", "by", "that", "as", "it", "them", "each", "every", "here")
        or (word == "given" and message.asks_of_world(at, at))
        or (word, after) in (("enclosed", "in"), ("pasted", "from"))
    ):
        return False
    if after and (message.is_noun(at + 1) or after in Grammar.number or after == "with"):
        return False
    if before in ("has", "have", "had", "or", "and", "you") or (
        message.creation < at and after in ("per", "at")
    ):
        return False
    if before in Grammar.be:  # "A list is provided." opens a task; later on it is only a remark.
        return word in Cues.promise_here or (clause.start == 0 and not clause.verb and not after)
    return True


def _is_spelled_out(message: Message, end: int) -> bool:
    """Whether the material follows on the spot: "the given equation x+2=5"."""
    if end + 1 < message.size and message.words[end] in ":-–—([{":
        return True
    return any(shape > NAME for shape in message.shapes[end - 1 : end + 1])
