"""Messages that stop in the middle."""

from ...sheet import Sheet
from ...text.shapes import Shapes
from ..parse.clauses import Clause
from ..parse.message import Message
from ..patterns import shape
from ..words import COMMANDS, Cues, Grammar, Nouns, Verbs, verb_base

_TRAILING_MARKS = ("...", "…", "-", "—")
_STRANDING = frozenset((*Grammar.wh, *Grammar.vague_noun, "that", "what else", "who else"))
#: After these, an auxiliary stands for its whole verb: "before anyone does".
_SHORT_SUBJECTS = frozenset((*Grammar.subject, *Grammar.anyone, "else"))
_BEFORE_LETTERS = frozenset((*Nouns.tool, "versus"))
_BEFORE_PARTICIPLES = frozenset((*Grammar.be, *Grammar.subject))
_WHOLE_ENDING = shape("whole_ending")
_STRANDED = frozenset((*Grammar.preposition, *Grammar.auxiliary))
_WORDS_QUOTED, _LONGEST_RELATIVE = 4, 4


def check_ending(message: Message, sheet: Sheet) -> None:
    if message.size < 2 or not message.clauses or message.words[-1] in ("?", "!"):
        return
    if message.words[-1] == "." and not message.words[-2].isdigit() and sheet.text[-1] == ".":
        return
    end = sheet.whole[1]
    if end > message.spans[-1][1]:  # It ends in material, which only a bare mark cuts off.
        if sheet.text.endswith((" #", " $", " @"), 0, end) and "\n" not in sheet.text[:end]:
            sheet.ask("text.cut_off", (max(0, end - 20), end), "rest_of_message", "cut_off")
        return
    if _only_seems_open(message) or _concedes(message, sheet):
        return
    end = message.size - (message.words[-1] in _TRAILING_MARKS)
    is_open = end > 1 and (
        _leaves_open(message) or (message.words[-1] != "." and _dangles(message, end))
    )
    if is_open and (message.orders or not Shapes.error_line.search(sheet.text)):
        span = message.span(end - _WORDS_QUOTED if end > 2 * _WORDS_QUOTED else 0, message.size)
        sheet.ask("text.cut_off", span, "rest_of_message", "cut_off")


def _only_seems_open(message: Message) -> bool:
    """As in "log n", "start with The" and "only if I have to". Of a step, only "she told me to"."""
    typed = message.text[slice(*message.spans[-1])]
    is_later = len(message.clauses) > 1 or "if" in message.words[1:]
    is_elided = typed == "to" and message.words[-2] in Cues.eliding and not message.clauses[-1].verb
    if typed == "about" and message.size > 3 and message.words[-3] in _SHORT_SUBJECTS:
        return True  # "The hours he asked about"
    if message.orders:
        return is_elided and is_later and message.words[-2] in Grammar.speaker
    is_keyword = typed.isupper() and len(typed) > 1 and not message.text.isupper()  # "GROUP BY"
    is_cited = is_keyword or (typed == "The" and message.words[-2].isalpha())
    if message.words[-1] in _STRANDED and _ends_relative(message):
        return True
    is_letter = len(typed) == 1 and (typed == "n" or message.words[-2] in _BEFORE_LETTERS)
    return is_letter or is_cited or (is_elided and is_later)


def _concedes(message: Message, sheet: Sheet) -> bool:
    """As in "is there wifi at least", which settles for less than was just spoken of."""
    before, last = message.words[-2:]
    is_whole = before not in Grammar.preposition and before not in COMMANDS
    return last == "at least" and is_whole and bool(sheet.history.turns)


def _ends_relative(message: Message) -> bool:
    """As in "the format they asked for", whose noun is the object of the last word."""
    start = max(2, message.size - _LONGEST_RELATIVE)
    return any(
        (message.words[at] in Grammar.subject and message.is_noun(at - 1))
        or message.words[at - 2 : at] in (["the", "way"], ["the", "ones"])
        for at in range(start, message.size - 1)
    )


def _leaves_open(message: Message) -> bool:
    """Whether the message ends inside a bracket or a quotation, or on a list's next number."""
    words = message.words
    if len(words) > 2 and words[-1] in (")", ".") and words[-2] in ("2", "3", "4"):
        return "1" in message.vocabulary and (words[-3] in ",;." or "\n" in message.text[-6:])
    if not words[-1][0].isalpha():
        return False
    tail = words[-12:]
    return tail.count("(") > tail.count(")") or tail.count('"') == 1 or "“" in tail


def _awaits_more(message: Message) -> bool:
    """Whether the last sentence is a condition with no request, or is partway through a list."""
    sentence = [c for c in message.clauses[-4:] if c.sentence == message.clauses[-1].sentence]
    opening = message.words[min(sentence[-1].head, sentence[-1].end - 1)]
    is_listing = len(sentence) > 1 and sentence[-1].mood == "fragment"
    return is_listing or (opening in Grammar.subordinator and sentence[-1].mood != "question")


def _dangles(message: Message, end: int) -> bool:
    """Whether the last word calls for another."""
    last, before = message.words[end - 1], message.words[end - 2]
    if last in "#$@":  # Joined to a word, it is part of a name: "C#".
        return message.spans[end - 2][1] < message.spans[end - 1][0]
    if last == ",":  # After a whole request, a comma is only a slip for a full stop.
        return before not in Grammar.courtesy and _awaits_more(message)
    if last in ("a", "i") and message.text[message.spans[end - 1][0]].isupper():
        return last == "i" and before != "am" and not message.is_noun(end - 2)  # "Henry I"
    if last == "using" and not _BEFORE_PARTICIPLES.isdisjoint(message.words[-_LONGEST_RELATIVE:]):
        return Grammar.wh.keys().isdisjoint(message.words[message.clauses[-1].start :])
    is_idiom = _ends_on_idiom(message, end)
    if is_idiom or (not message.orders and _WHOLE_ENDING(message, end - 1, message.clauses[-1])):
        return False
    if last in Cues.dangling or (
        last in Grammar.wrapper and last not in Grammar.courtesy and last.endswith("to")
    ):
        return True
    clause = message.clauses[-1]
    sentence = message.words[
        next(c.start for c in message.clauses[-4:] if c.sentence == clause.sentence) : end - 1
    ]
    if last in Grammar.preposition:
        return _lacks_object(last, sentence, clause)
    if before == "," and last in COMMANDS and last not in Verbs.intransitive:
        # "When the door opens, turn"
        return any(word in Grammar.subordinator for word in sentence[:1])
    if last in ("it", "you", "that", "this"):
        return before in Cues.before_clause or (
            last == "that"
            and message.is_noun(end - 2)
            and (before in Nouns.material or not verb_base(before))
        )
    if last in ("which", "who", "where", "when"):
        return clause.mood in ("command", "wish") and message.is_noun(end - 2)
    if last in Grammar.auxiliary or last == "be":
        return (
            Grammar.wh.keys().isdisjoint(sentence[:-1])
            and before not in _SHORT_SUBJECTS
            and last not in ("do", "did", "am", "may")
        )
    return last in ("then", "also") and (before in ("and", ",") or sentence[:1] == ["if"])


def _ends_on_idiom(message: Message, end: int) -> bool:
    """As in "the best there is", "two at most" and "a receipt at least"."""
    if message.words[end - 1] in ("at least", "at most"):
        follows_noun = not message.requests and message.is_noun(end - 2)
        return follows_noun or message.has_figure(max(0, end - 4), end)
    is_there = message.words[end - 2 : end] == ["there", "is"]
    return is_there and message.words[end - 3].endswith("est")


def _lacks_object(preposition: str, sentence: list[str], clause: Clause) -> bool:
    """Whether a preposition that ends `sentence` is neither stranded nor an adverb."""
    before = sentence[-1] if sentence else ""
    if preposition == "between":
        return before != "in"
    is_infinitive = "to" in sentence[-3:] and preposition != "to"
    if is_infinitive or not _STRANDING.isdisjoint(sentence):
        return False
    if preposition not in ("on", "in"):
        is_governed = before.endswith("ing") and preposition != "around"  # "Costing over"
        return preposition not in Grammar.adverbial or is_governed
    is_setting = preposition == "on" and "with" in sentence[-3:]  # "With tracing on"
    is_particle = clause.verb in Verbs.particled or not clause.verb or is_setting
    return not is_particle or before.endswith("ing")
