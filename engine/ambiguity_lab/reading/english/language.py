"""English, as the rest of the reading sees it."""

from ..dialogue.lists import sentences
from ..language import Fit, Language, Thing
from ..sheet import Sheet
from ..stakes import STEPS
from ..text.layout import Span
from ..text.phrasebook import has, units
from ..text.shapes import Shapes
from ..values import has_sum
from . import evidence, questions, read, things, values
from .parse.message import Message
from .parse.tokens import QUOTE
from .patterns import shape
from .steps.systems import Systems
from .words import DETERMINERS, FUNCTION_WORDS, STEP_FORMS, Cues, Grammar, Nouns, Verbs, verb_base

_FORMS = {form: verb for form, verb in STEP_FORMS.items() if form not in Verbs.vanishing}
_FORMS |= {f"{verb}s": verb for verb in STEPS}
_AFTER_VERBS = DETERMINERS.union(Grammar.pronoun, Grammar.preposition, Grammar.particle)
_BEFORE_VERBS = "i to can will i'll and then please we could or".split()
_WRITING = frozenset((*Verbs.create, "tell")).difference(Verbs.carrying, ("create", "generate"))
_PHRASAL = {verb: verb for verb in STEPS if " " in verb or "-" in verb}
_PHRASAL |= Verbs.undergoing | Systems.command
_SEVERAL, _SHORTEST_PAST = 4, 5
_ONE_TEXT = shape("one_text")


class English(Language):
    is_read = True

    def read(self, sheet: Sheet) -> None:
        read.read(sheet)

    def steps(self, text: str) -> dict[str, str]:
        has_form = not _FORMS.keys().isdisjoint(units(text))  # Identifiers are costly to find.
        words = units(Shapes.identifier.sub("it", text)) if has_form else []
        verbs = [_FORMS[w] for at, w in enumerate(words) if w in _FORMS and _is_verb(words, at)]
        verbs += map(_PHRASAL.__getitem__, filter(text.lower().__contains__, _PHRASAL))
        return {verb: STEPS[verb] for verb in verbs}

    def things(self, sentence: str) -> list[Thing]:
        return [thing for thing in things.things_in(sentence) if thing.text]

    def suits(self, step: str, text: str) -> bool:
        if things.suits(step, units(text)):
            return True
        if step in ("pay", "buy"):
            return has_sum(text)
        if step in ("destroy", "cancel") and has("en", "owning", units(text)):
            return True
        return step != "cancel" and bool(Shapes.machine_name.search(text))

    def bears_out(self, sheet: Sheet, span: Span) -> bool:
        message: Message = sheet.parsed
        tokens = message.tokens_in(span)
        is_detail = any(o.clause.start <= tokens.start < o.clause.end for o in message.orders)
        is_detail = is_detail and "unknown_target" not in sheet.profile.collects
        words = message.words[tokens.start : tokens.stop]
        return not is_detail or evidence.bears_out(sheet.history, words, sheet.text)

    def fit(self, parameter: str, reply: str, *, strict: bool) -> Fit:
        return values.fit(parameter, reply, strict=strict)

    def is_request(self, text: str) -> bool:
        return any(clause.mood != "question" for clause in Message.of(text[:400]).requests)

    def is_sentence(self, text: str) -> bool:
        message = Message.of(text[:400])
        subjects = (message.words[c.head] for c in message.clauses if c.mood == "statement")
        is_said_of_thing = any(word not in Grammar.subject for word in subjects)
        is_told = is_said_of_thing or message.has((QUOTE, *Cues.problem)) or self.informs(text)
        return message.size > 2 and message.names_something() and is_told

    def informs(self, text: str) -> bool:
        message = Message.of(text[:400])
        asks_back = "".join(sentences(message.text)[:1]).endswith("?")
        asks_back = asks_back or any(
            c.mood == "question" for c in message.clauses[:2] if not c.sentence
        )
        is_evasive = asks_back or message.has(Cues.withheld)
        return message.tells_at_least(_SEVERAL, FUNCTION_WORDS) and not is_evasive

    def orders_text(self, text: str) -> bool:
        verbs = {clause.verb for clause in Message.of(text[:400]).commands}
        return bool(verbs) and verbs <= _WRITING and not self.steps(text)

    def orders_one_text(self, text: str) -> bool:
        message = Message.of(text[:400])
        found = (_ONE_TEXT(message, clause.head, clause) for clause in message.commands)
        return len(message.requests) == 1 and not message.has(Grammar.number) and any(found)

    def opens_question(self, question: str) -> bool:
        """A question word opens a clause; later on, it is a relative pronoun."""
        parts = question.replace(":", ",").replace(" - ", ",").split(",")
        return any(
            has("en", "open_question", (said := units(part))[:4] + said[-1:]) for part in parts
        )

    def is_predicate(self, part: str) -> bool:
        first, second, *_ = *part.split(), "?", "?"
        is_finite = first.endswith(("s", "ed")) and verb_base(first) not in (None, first)
        is_finite = is_finite or (first.endswith("ing") and second in Grammar.particle)
        is_past = first.endswith("ed") and first.islower() and len(first) > _SHORTEST_PAST
        goes_on = second in _AFTER_VERBS or second[0].isdigit() or (is_past and second == "?")
        return ((is_finite or is_past) and goes_on) or super().is_predicate(part)

    def slots(self, sheet: Sheet, span: Span) -> dict[str, str]:
        has_talk = bool(sheet.history.turns)
        return questions.slots(sheet.parsed, span, has_talk=has_talk) if sheet.parsed else {}


def _is_verb(words: list[str], at: int) -> bool:
    """Whether a word that is also a noun, such as "order" or "email", stands where a verb does."""
    word, before = words[at], words[max(0, at - 1)]
    is_noun = word in Nouns.verb_like or word.removesuffix("s") in Nouns.verb_like
    if not is_noun or before in DETERMINERS:
        return before not in DETERMINERS
    opens = at == 0 or words[at + 1 : at + 2] in (["the"], ["all"])
    return (opens and (word in STEPS or word[-1] != "s")) or before in _BEFORE_VERBS
