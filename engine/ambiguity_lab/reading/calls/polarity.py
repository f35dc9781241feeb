"""Whether the words around a mention deny it, rule it out or only wonder about it."""

import re

from ..text.negation import is_negated
from .passages import Mention
from .phrases import Phrases
from .step import Step
from .vocabulary import WORD, WORDS, cue, sense

_REACH = 60
_MARK = re.compile(r"[,;:(—]| - ")


def clause_before(mention: Mention) -> str:
    start = max(mention.sentence.start, mention.start - _REACH)
    lead = _MARK.split(mention.passage.folded[start : mention.start])[-1]
    return cue("clause_opening").split(lead)[-1]


def clause_after(mention: Mention) -> Mention:
    folded, end = mention.passage.folded, min(mention.sentence.end, mention.end + 2 * _REACH)
    stops = (pattern.search(folded, mention.end, end) for pattern in (_MARK, cue("clause_opening")))
    end = min((stop.start() for stop in stops if stop and stop[0] != "and"), default=end)
    return Mention(mention.passage, mention.end, end)


def stretch_of(mention: Mention) -> Mention:
    """Its sentence, as far as a comma on either side. A brief tail goes with what it follows."""
    sentence, folded = mention.sentence, mention.passage.folded
    cuts = [m.end() for m in Phrases.new_stretch.finditer(folded, sentence.start, sentence.end)]
    start = max((cut for cut in cuts if cut <= mention.start), default=sentence.start)
    end = min((cut for cut in cuts if cut > mention.start), default=sentence.end)
    return Mention(mention.passage, start, end)


def is_denied(mention: Mention) -> bool:
    """As in "no insurance" and "I don't need any extra bags"."""
    lead = Phrases.no_but.sub("", clause_before(mention))
    return is_negated(lead) or bool(cue("declining").search(lead))


def is_waved_off(mention: Mention) -> bool:
    """As in "Insurance: no" and "business isn't needed"."""
    rest = Mention(mention.passage, mention.end, mention.sentence.end)
    if (after := rest.folded.lstrip("*_ ")).startswith(":"):
        return bool(Phrases.switched_off.match(after.lstrip(":*_ ")))
    return bool(Phrases.not_so.match(after)) or rest.has("passing") or _is_taken_off(mention)


def _is_taken_off(thing: Mention) -> bool:
    """As in "take the insurance back off"."""
    after = [word for word in thing.words_after(2) if word != "back"]
    return after[:1] in (["off"], ["out"]) and bool({"take", "leave"} & set(thing.words_before(2)))


def is_forbidden(verb: Mention) -> bool:
    """As in "don't send" and "no need to delete", but not in "I can't cancel"."""
    words = WORD.findall(clause_before(verb))
    if words[-1:] in (["i'll"], ["we'll"], ["will"]) and clause_after(verb).has("oneself"):
        return True
    while words and words[-1] in WORDS.forbidding:
        words.pop()
    lead = " ".join(words[-3:])
    ends_in_denial = (
        bool(words)
        and is_denied(verb)
        and (words[-1] in ("no", "without") or is_negated(words[-1]))
    )
    return ends_in_denial and not Phrases.reporting.search(lead)


def is_ruled_out(mention: Mention, step: Step, label: set[str]) -> bool:
    """As in "not Monday", "instead of order 4471", and for a deletion, "keep app.log"."""
    if mention.passage.role != "user":
        return False
    start = max(mention.sentence.start, mention.start - _REACH)
    lead = _MARK.split(mention.passage.folded[start : mention.start])[-1]
    words = WORD.findall(lead)
    while words and (words[-1] in WORDS.leading or sense(words[-1]) in label | step.nouns):
        words.pop()
    last = {" ".join(words[-1:]), " ".join(words[-2:])}
    if not last.isdisjoint(WORDS.excluding):
        return not Phrases.reporting.search(" ".join(words[-2:])) or words[-2] in ("is", "was")
    if not step.removes:
        return False
    is_kept = not last.isdisjoint(WORDS.keeping) and not is_negated(" ".join(words[-4:-1]))
    return is_kept or bool(cue("staying").match(mention.passage.folded, mention.end + 1))


def is_wondering(mention: Mention) -> bool:
    """As in "how much is business class?"."""
    sentence = mention.sentence
    return mention.passage.has("wondering", sentence.start, mention.start)


def is_given_up(mention: Mention) -> bool:
    """As in "I was hoping for $500, but fine"."""
    passage, sentence = mention.passage, mention.sentence
    is_wished = passage.has("hoping", sentence.start, mention.start)
    return is_wished and bool(re.search(r"\bbut\b", passage.folded[mention.end :]))


def is_remark(mention: Mention) -> bool:
    """Whether the user only tells of it: "I have work on Monday", "$78 on my Visa for that?"."""
    if mention.passage.role != "user":
        return False
    sentence, lead = mention.sentence, clause_before(mention)
    if told := Phrases.engagement.search(lead):
        return not cue("taking").search(lead, told.end())
    if not sentence.text.endswith("?") or Phrases.asks_for.search(sentence.folded):
        return False
    is_outcry = any(sentence.start <= value.start < sentence.end for value in mention.passage.sums)
    return is_outcry and sentence != mention.passage.sentences[-1]
