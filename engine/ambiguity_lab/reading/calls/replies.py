"""What a reply does with a step that was put to the user. Its last word on the step stands."""

import re

from ..dialogue.stance import Stance, stance
from ..text.negation import is_negated
from .vocabulary import cue, senses

_CLAUSE = re.compile(r"(?:(?!\b(?:but|though)\b)[^,.;!?\n])+[?]?|(?:but|though)\b")
#: A yes that runs on into other words, with no mark between them.
_RUNS_ON = re.compile(
    r"(?:yes+|yeah+|yep|correct(?= on)"
    r"|(?:that is|that's|it is) (?:confirmed|correct|right)(?= and))"
    r" (?!.*\b(?:but|or|if|before|first)\b)\W*\w"
)
#: "Let me ring my sister first", "I'd better check before you send it".
CONSULTS = re.compile(
    r"\b(?:let me|lemme|i'll|i will|i should|i must|better|like to"
    r"|(?:need|want|have|got|going) to) "
    r"(?:just |quickly |double.)?"
    r"(?:ask|check|ring|call|phone|text|talk|speak|think|see|run|look|consult|discuss|find|hear"
    r"|price|compare|try|read)\b"
    r"[^,.;!?]{0,80}\b(?:first(?! ?\w)|before (?:you|we|i (?:decide|commit|agree|say|pay))\b)"
    r"|\b(?:i'd|we'd) better [^,.;!?]{0,80}\bbefore you\b"
)
#: "Don't do anything to the Porto one" spares one thing, and takes back no more.
_OF_ONE = re.compile(
    r"\b(?:(?:don't|do not) (?:touch|do anything (?:to|with))|(?:let me |i'll )?think about) "
    r"(?:the|my) (?:other|rest|\w+ one)\b"
)
#: After a yes, these put off or rule out something other than the step.
_ASIDE = re.compile(
    r"\b(?:(?:every|any)thing else|later about|the other \w+ later"
    r"|about the \w+ (?:later|another time))\b"
)
#: A yes in so many words: "I confirm the details", "I'm ready", but not "I'm ready when it's free".
_ASSENTS = re.compile(
    r"^(?:\w+ )?(?:(?:i|we)(?: do| hereby| fully)? "
    r"(?:confirm|accept|agree|authori[sz]e|approve)"
    r"|\b(?:i'm|i am|we're|we are) (?:ready|happy with|fine with|ok(?:ay)? with|on board)"
    r"|[^?]{0,60}\b(?:want|like|wish|happy|ready) to (?:continue|go on)"
    r"|consider it (?:approved|confirmed))"
    r"\b(?!.*(?:\?|\b(?:once|when|after|before|that|to (?:leave|give|wait|hang))\b))"
)
#: These take back any yes before them: "all correct, but don't buy it", "I'm not paying that".
_HOLDS_BACK = re.compile(
    r"\b(?:don't|do not) (?!lose|let|forget|mention|sweat|mind|need|use|want)\w+ "
    r"(?:it|that|anything)(?: (?:yet|just yet|until|till|before|now|today|for now)\b|$)"
    r"|\b(?:hold|park|save|leave) (?:it|that|this|everything) (?:until|till|for now|for today)\b"
    r"|\b(?:not|won't|won't be|refuse to|not going to|can't) (?:pay|paying|bother)\b"
    r"(?! with| by| you| for (?!it|that|this))"
    r"|\b(?:haven't|have not|not yet) (?:decided|made up)(?! about| on)"
    r"|\banswer is no\b|\bif it were\b"
    r"|\b(?:it|that|this) on hold\b"
)
#: The user will manage without the step, whatever "okay" comes first: "I'll stay where I am".
_DOES_WITHOUT = re.compile(
    r"\b(?:i|we)(?:'ll| will|'m going to| am going to|'re going to|'ve decided to) (?:just )?"
    r"(?:stay (?:home|where|as|on the)|go as planned|do it (?:on the|online|myself)"
    r"|(?:keep|leave) (?:the|my) \w+ (?:how|as) it)\b|\bi only wanted (?:the|a|to know)\b"
)
_IRONIC_YES = re.compile(r"^\W*(?:yeah|yes)\W+(?=no[.,!]|nah\b)")
_CHARACTERS_READ = 600
_NEGATION_REACH = 30
_THE_OFFER = senses("terms offer plan")


def stance_on_step(folded: str) -> Stance:
    """As `stance`, which sorts any reply. Here a yes may be grudging, or be taken back at once."""
    said = cue("no_refusal").sub("yes", folded[:_CHARACTERS_READ])
    said = _IRONIC_YES.sub("", _OF_ONE.sub("", cue("no_assent").sub("", said)))
    found = stance(said)
    if found in ("yes", "no") and len(said.split(None, 2)) < 3:
        return found
    if last := _last_word(said, found):
        return last
    if found in ("question", "other") and _RUNS_ON.match(said):
        return "yes"
    if found in ("no", "handoff") and (opening := _opening_yes(said)):
        # "Yes. No other changes."
        rest = said[opening.end() :]
        is_taken_back = cue("correction").search(rest) or cue("keeping").search(rest)
        if senses(rest) and not is_taken_back and not re.search(r"\b(?:but|stop)\b", rest):
            return "yes"
    return found


def _opening_yes(said: str) -> re.Match[str] | None:
    first = _CLAUSE.match(said)
    orders = first and cue("going").search(first[0]) and stance(first[0]) == "yes"
    return first if orders else cue("affirming").match(said)


def _last_word(said: str, so_far: Stance) -> Stance | None:
    """What the last clause says that speaks of going on."""
    clauses = [clause.strip() for clause in _CLAUSE.findall(said)]
    opens_with_yes = len(clauses) > 1 and stance(clauses[0]) == "yes"
    for before, clause in reversed(list(zip(["", *clauses], clauses, strict=False))):
        if opens_with_yes and _ASIDE.search(clause):
            continue
        if cue("postponing").search(clause) or CONSULTS.search(clause):
            return "deferral"
        going = cue("going").search(clause)
        if going and is_negated(clause[: going.start()][-_NEGATION_REACH:]):
            return None if clause.endswith("?") or clause.startswith("if ") else "no"
        if any(way.search(clause) for way in (cue("withdrawing"), _HOLDS_BACK, _DOES_WITHOUT)):
            return "no"
        if _accepts(clause, is_last=clause == clauses[-1]) and _is_plain(clause, before):
            return "yes"
        if before == "but":
            if cue("welcoming").match(clause) and stance(clauses[0]) == "yes":
                return "yes"  # "Fine. I'm not happy, but I'll take the voucher."
            if so_far == "yes" and cue("balking").search(clause):
                return "deferral"
            if clause in ("ok", "okay", "fine", "alright", "yes") or going:
                return "yes" if stance(clause) == "yes" else None
        if going:
            return None
    return None


def _accepts(clause: str, *, is_last: bool) -> bool:
    accepting = cue("accepting").search(clause)
    if accepting and not senses(clause[accepting.end() :]) - _THE_OFFER:
        return True
    return is_last and bool(_ASSENTS.search(clause))


def _is_plain(clause: str, before: str) -> bool:
    """Whether a clause is neither denied, nor a condition, nor said of something after a no."""
    if re.search(r"\b(?:before|until) (?:i|we) ", clause):
        return False
    return not (is_negated(clause) or cue("wondering").search(clause) or before in ("no", "nope"))
