"""Before an irreversible step, words that approve or order it have to be meant so.

"Okay, what would it cost?" has a yes in it, and "is it safe to cancel?" the step's verb.
"""

from ..dialogue.hedges import is_outright
from ..dialogue.stance import parts, stance_of
from ..text.negation import is_negated
from .case import Case
from .passages import Mention, Passage, whole
from .phrases import Phrases
from .polarity import clause_after, clause_before, is_denied, is_forbidden
from .rivals import known_words
from .vocabulary import WORD, cue, sense, senses

_REACH = 120


def only_acknowledges(case: Case, reply: Passage) -> bool:
    """Whether a reply that passes for a yes only speaks of one, or goes on to hesitate."""
    if case.step.stakes != "irreversible" or _accepts(case, reply):
        return False
    said = parts(reply.folded, "en")
    if not (outright := [part for part in said if is_outright(part)]):
        is_reported = any(stance_of(part, "en") == "yes" for part in said)
        return is_reported or hesitates(whole(reply))
    if any("go" in part.said for part in outright):
        return False
    if hesitates(Mention(reply, outright[-1].span[0], len(reply.folded))):
        return True
    heard = (cue("acknowledging").sub("", part.text) for part in outright)
    is_mere = not any(map(WORD.search, heard)) and not Phrases.order.search(reply.folded)
    return is_mere and any(stance_of(part, "en") == "question" for part in said)


def hesitates(words: Mention) -> bool:
    doubts = words.passage.cues("hesitating") + words.passage.find(Phrases.deliberates)
    return any(doubt.overlaps(words) and not is_denied(doubt) for doubt in doubts)


def names_a_part(case: Case, echo: Mention) -> bool:
    """Whether a word of the plan is said of it. Its verb has to be a noun: "the refund is fine"."""
    is_verb = sense(echo.folded) in case.step.verbs
    is_noun = echo.words_before(1) in (["the"], ["my"])
    lead = _lead(echo)
    return (is_noun or not is_verb) and not (lead.has("wondering") or lead.has("supposing"))


def _accepts(case: Case, reply: Passage) -> bool:
    assents = (s for s in reply.sentences if s.has("accepting") or Phrases.assents.search(s.folded))
    is_meant = any(not is_negated(s.folded) and not s.has("supposing") for s in assents)
    return is_meant or any(_calls_for(case, verb) for verb in case.verbs_in(reply))


def asks_for_it(case: Case, reply: Passage) -> bool:
    """Whether the reply has the step's verb, or an idiom for it, other than in passing."""
    is_scrapping = case.step.removes and not is_negated(reply.sentences[0].folded)
    idioms = reply.cues("scrapping") if is_scrapping else []
    if case.step.stakes != "irreversible":
        return bool(idioms) or case.is_requested_in(reply)
    verbs = (verb for verb in case.verbs_in(reply) if not is_forbidden(verb))
    return any(_calls_for(case, verb) for verb in verbs) or any(
        Phrases.before_a_request.search(lead) or not Phrases.before_a_report.search(lead)
        for lead in map(clause_before, idioms)
    )


def _calls_for(case: Case, verb: Mention) -> bool:
    """As in "cancel it" and "I'd like to cancel"; not "we might cancel"."""
    lead, after = clause_before(verb), clause_after(verb)
    if _lead(verb).has("supposing") or cue("wondering").search(lead):
        return False
    if Phrases.as_a_subject.match(after.folded) or is_of_another(case, verb):
        return False
    if Phrases.before_a_request.search(lead):
        return True
    is_order = not lead.strip() or (
        Phrases.an_object.match(after.folded) and not Phrases.before_a_report.search(lead)
    )
    is_asked = after.folded.endswith("?") or verb.passage.folded.startswith("?", after.end)
    return bool(is_order) and not (is_asked or verb.folded.endswith("ing"))


def is_of_another(case: Case, verb: Mention) -> bool:
    """Whether a thing is to be removed that neither the call nor the proposal knows."""
    thing = Phrases.its_object.match(verb.passage.folded, verb.end)
    offer = verb.passage.partner
    named = senses(thing[1]) if thing and case.step.removes else set()
    return bool(named) and named.isdisjoint(known_words(case) | (offer.senses if offer else set()))


def is_spoken_of(words: Mention) -> bool:
    """As in "get a thumbs up" and "he used to say just do it"."""
    return bool(Phrases.before_a_mention.search(_lead(words).folded))


def _lead(words: Mention) -> Mention:
    """What their sentence has shortly before some words."""
    return Mention(words.passage, max(words.sentence.start, words.start - _REACH), words.start)
