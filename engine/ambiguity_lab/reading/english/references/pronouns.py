"""Pronouns and demonstratives, resolved within the message and then against the conversation."""

from ...dialogue.referents import settle, settle_material
from ...sheet import Sheet
from ...stakes import STEPS
from ..parse.clauses import Clause
from ..parse.material import has_inline_material
from ..parse.message import Message, NounPhrase
from ..parse.tokens import NAME
from ..patterns import shape
from ..words import DETERMINERS, NEAR, Cues, Grammar, Nouns, Verbs, is_binding, is_plural, verb_base
from .antecedents import (
    antecedent,
    has_antecedent_for,
    is_other_text,
    mentioned_text,
    owned_text,
    points_ahead,
)
from .common_knowledge import is_worked_on
from .earlier_turns import talk_in_hand, talk_of_several, turn_for_pronoun, turn_with
from .non_referring import is_dummy_it, is_existential_there, is_generic_they, that_opens_clause
from .pronoun_range import reach_of

_AFTER_OBJECT = frozenset(
    (*Grammar.preposition, *Grammar.particle, *Grammar.adverb, "early", "online", "myself")
)
_THIS_VERY_TEXT, _DEGREE, _PREDICATED = map(shape, ("this_very_text", "that_much", "predicated"))
_PLURAL = ("these", "those")
#: This far into a message, a pronoun has its antecedent in the message.
_SELF_CONTAINED = 45
_SHORTEST_RUN_ON = 11
#: What these point at cannot be made out from the other words, however many.
_SHOWING = (*NEAR, "there")
_NEVER_FREE = (*Grammar.demonstrative, "there")
_FARTHEST_OBJECT = 3
_AMPLE = 5


def read_pronouns(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    """A pronoun that recurs is taken to keep its referent."""
    seen = set()
    for at, clause in message.each(cues, before=_SELF_CONTAINED):
        word = message.words[at]
        if sheet.stakes != "irreversible" and _needs_no_antecedent(message, at, clause):
            continue
        if word in Grammar.demonstrative:
            _read_demonstrative(message, sheet, at, clause)
            if word in NEAR and clause.verb and has_inline_material(message, clause):
                return  # The pronouns that follow belong to the text that is handed over.
        elif word in ("one", "ones"):
            _read_one(message, sheet, at, clause)
        elif word == "there":
            _read_there(message, sheet, at, clause)
        elif (kind := Grammar.pronoun[word]) not in seen and _refers(message, at, clause):
            seen.add(kind)
            _resolve(message, sheet, at, at + 1, clause, reach_of(message, at, clause))


def _needs_no_antecedent(message: Message, at: int, clause: Clause) -> bool:
    """Whether a message can be answered without knowing what a pronoun stands for.

    One that has named enough explains itself, however it runs on, and so does a complaint.
    Beside enough else, "they" is whoever does such things: "why do they salt roads".
    """
    word, before = message.words[at], message.word(at - 1, clause)
    if clause.verb:  # "Write a toast for my sister keep it short"
        is_within = clause.head == message.creation or at > clause.head + _FARTHEST_OBJECT
        is_governed = before in Grammar.preposition or before in STEPS or is_binding(before)
        is_free = is_within and not is_governed and word not in _NEVER_FREE
        opens_clause = word in Grammar.subject and message.word(at + 1, clause) in Grammar.be
        return is_free and message.names_at_least(1 if opens_clause else 2, end=at)
    if word == "they" and message.names_at_least(1 if before in ("did", "if") else 2):
        return True
    if word not in _SHOWING and message.says_plenty(at, at + 1):
        is_ample = word not in Grammar.possessive and message.says_plenty(at, at + 1, _AMPLE)
        if is_ample or message.names_something(0, at):
            return True
    if message.size >= _SHORTEST_RUN_ON:
        return message.names_something(0, at) or (word not in NEAR and message.names_at_least(3))
    is_complaint = not message.requests and message.has(Cues.problem)
    return clause.mood != "question" and message.names_at_least(1 if is_complaint else 3, end=at)


def _refers(message: Message, at: int, clause: Clause) -> bool:
    # "Its" can be a slip for "it's", but only where a statement begins.
    if message.words[at] == "it" or (
        message.words[at] == "its"
        and clause.mood != "question"
        and at <= clause.head + 1
        and not clause.verb
    ):
        return not is_dummy_it(message, at, clause)
    return not is_generic_they(message, at, clause)


def _read_one(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Read "one" where it stands for a noun in a question: "Can I build one at home?"."""
    before, after = message.word(at - 1, clause), message.word(at + 1, clause)
    is_definite = "the" in message.words[max(0, at - 2) : at]
    if clause.mood != "question" or after == "of" or is_definite or sheet.has_gap():
        return
    if before in ("which", "what") or message.words[at] == "ones":
        lists_them = message.has(("or", "between", "than", ":"))
        if not lists_them and DETERMINERS.isdisjoint(message.words[max(0, at - 2) : at]):
            _resolve(message, sheet, at, at + 1, clause, _reach_of_one(message, at - 2, clause))
        return
    is_object = not after or after in _AFTER_OBJECT
    is_figure = before in Grammar.auxiliary or message.has_figure(0, message.size)
    follows_article = message.word(at - 2, clause) in ("a", "an")
    # "Day one", "World War One"
    is_label = before in Nouns.labelled or before in Grammar.time or message.shapes[at - 1] == NAME
    if is_object and not (is_figure or is_label):
        reach = _reach_of_one(message, at - 1 - follows_article, clause)
        _resolve(message, sheet, at, at + 1, clause, reach)


def _reach_of_one(message: Message, end: int, clause: Clause) -> int:
    """Within its clause, "one" needs a kind of thing: "a kiln" or "kilns"; not "the cost of"."""
    said = message.words[clause.start : max(0, end)]
    names_kind = not {"a", "an", "my"}.isdisjoint(said[:-1]) or any(map(is_plural, said[2:]))
    return end if names_kind else clause.start


def _read_there(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    if not is_existential_there(message, at, clause) and not message.is_set_up(clause):
        names_place = any(
            message.words[link] in ("in", "to", "at") and message.names_something(link, link + 3)
            for link in range(clause.start, at - 1)
            if verb_base(message.words[link + 1]) is None
        )
        _resolve(message, sheet, at, at + 1, clause, at if names_place else clause.start)


def _read_demonstrative(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    word, following = message.words[at], message.word(at + 1, clause)
    if word == "that" and (that_opens_clause(message, at, clause) or _DEGREE(message, at, clause)):
        return
    if word == "this" and not following and message.word(at - 2, clause) in Grammar.time:
        return  # "What month is this?"
    if word == "those" and at > 1 and following in ("who", "with", "that", "in", "of", "which"):
        return
    phrase = message.noun_phrase(at + 1 + (following == "other"), clause)
    if following in ("2", "4") and message.word(at + 2, clause) in Grammar.speaker:
        phrase.noun = ""  # "that 4 me"
    # In "how does that work", the word after the pronoun is its verb.
    is_subject = message.word(at - 1, clause) in Grammar.auxiliary and at + 2 == clause.end
    if _PREDICATED(message, at, clause):
        phrase.noun, phrase.end = "", phrase.start
    if not phrase.noun and message.word(phrase.end, clause) in Grammar.vague_noun:
        _resolve(message, sheet, at, phrase.end + 1, clause, 0)
    elif not phrase.noun or (is_subject and verb_base(following)):
        end = at + 1 + (following in ("one", "ones"))
        _resolve(message, sheet, at, end, clause, _demonstrative_reach(message, at, clause))
    elif len(phrase.noun) > 1 and (
        phrase.noun not in Grammar.time or _is_past(message, at, clause)
    ):
        _resolve_noun(message, sheet, at, phrase, clause)


def _is_past(message: Message, at: int, clause: Clause) -> bool:
    """The calendar says which "this year" is; "that year" needs one to have been given."""
    is_dated = message.pins_down(0, at) or not Grammar.time.keys().isdisjoint(message.words[:at])
    return message.words[at] not in NEAR and not is_dated and not message.is_set_up(clause)


def _demonstrative_reach(message: Message, at: int, clause: Clause) -> int:
    """Only an earlier clause will do, and for "that one" it must lay several things out."""
    if message.words[at : at + 2] == ["that", "one"] and not message.is_set_up(clause):
        return 0
    # A figure is something to point at, even in the same run of words: "5 stone what's that".
    is_run_on = not Grammar.wh.keys().isdisjoint(message.words[clause.head + 2 : at])
    return (
        at
        if (is_run_on or message.has_figure(clause.start, at)) and not clause.verb
        else clause.start
    )


def _resolve(message: Message, sheet: Sheet, at: int, end: int, clause: Clause, reach: int) -> None:
    """Find what a pronoun stands for: in the message before `reach`, or in the conversation."""
    word, span = message.words[at], message.span(at, end)
    kind = "plural" if word in _PLURAL else Grammar.pronoun.get(word, "thing")
    kind = "sort" if word in ("one", "ones") else kind
    if not sheet.material and (
        text := mentioned_text(message, at, clause) or owned_text(message, at, clause)
    ):
        settle_material(sheet, message.span(*text), sheet.history.material)
    elif (noun := antecedent(message, reach, kind, clause)) is not None:
        sheet.note("referent.in_message", span, "referent", sheet.quote(message.spans[noun]))
    elif sheet.material or points_ahead(message, at, clause):
        sheet.note("referent.in_message", span)
    elif word in NEAR and sheet.ends_open:
        settle_material(sheet, span, sheet.history.handed_in)
    elif sheet.profile.has_workspace and not sheet.history.latest and _is_the_work(word, clause):
        sheet.found("the workspace", span)
    else:
        is_bound = word in Grammar.possessive and "each" in message.words[clause.start : at]
        is_one = kind != "plural" and not is_bound
        needs_one = is_one and any(is_binding(c.verb) for c in message.commands)
        may_be_firm = word in ("they", "their") and not is_binding(clause.verb)
        turn = turn_for_pronoun(sheet.history, kind, may_be_firm=may_be_firm)
        turn = turn or (talk_in_hand(sheet, clause) if word == "they" else None)
        turn = turn or (talk_of_several(sheet) if kind == "plural" else None)
        rule = "complaint" if _complains(message, at, clause) else "referent.unresolved"
        settle(sheet, span, turn, needs_one=needs_one, rule=rule)


def _complains(message: Message, at: int, clause: Clause) -> bool:
    """As in "it is late", "this is a scam" and "the driver dropped it"."""
    if clause.mood != "statement":
        return False
    is_verdict = message.words[at : at + 3] in (["this", "is", "a"], ["this", "is", "the"])
    is_told = message.words[at] == "it" and message.names_something(clause.head, at)
    return is_verdict or is_told or message.has(Cues.problem)


def _is_the_work(word: str, clause: Clause) -> bool:
    """In "commit this" and "does it build?", an agent with a workspace knows what is meant."""
    return clause.verb in Verbs.routine or (
        word in NEAR and not is_binding(clause.verb) and clause.verb not in Verbs.revise
    )


def _is_told_of(message: Message, at: int, phrase: NounPhrase, clause: Clause) -> bool:
    """As in "I like this girl in my choir", which brings her in and needs no more of her."""
    is_shown = phrase.noun in Nouns.material or (
        message.words[at] in NEAR and phrase.noun in Nouns.instance
    )
    is_at_stake = message.orders or message.has(Nouns.deed)
    is_needed = is_shown or is_at_stake or is_worked_on(message, clause)
    return not is_needed and message.says_plenty(at, phrase.end)


def _is_numbered_after(message: Message, clause: Clause) -> bool:
    """As in "return these boots, order 7731"."""
    label = message.clauses[-1]
    is_next = label.mood == "fragment" and label.start == clause.end + 1 == label.end - 2
    return (
        is_next
        and message.words[label.start] in Nouns.arranged
        and message.identifies(label.end - 1)
    )


def _resolve_noun(
    message: Message, sheet: Sheet, at: int, phrase: NounPhrase, clause: Clause
) -> None:
    """Find what "that file" or "these results" stands for."""
    word, span = message.words[at], message.span(at, phrase.end)
    if max(message.shapes[at : phrase.end + 1]) > NAME or _is_numbered_after(message, clause):
        return  # "That file main.c" says which.
    is_in_message = has_antecedent_for(message, at, phrase.end, phrase.noun, clause)
    is_setting = phrase.noun in Nouns.setting or message.words[at + 1] in Nouns.setting
    is_setting = is_setting or bool(_THIS_VERY_TEXT(message, at, clause))
    is_supplied = sheet.has_passage or (
        sheet.material and not is_other_text(message, at, phrase.noun, clause)
    )
    if is_supplied or is_in_message or points_ahead(message, at, clause):
        sheet.note("referent.in_message", span)
    elif word in NEAR and sheet.ends_open:
        settle_material(sheet, span, sheet.history.handed_in)
    elif not (word == "this" and is_setting) and not _is_told_of(message, at, phrase, clause):
        needs_one = word not in _PLURAL and is_binding(clause.verb)
        is_handed = word in NEAR and is_worked_on(message, clause)
        turn = turn_with(sheet.history, phrase.noun, to_work_on=is_handed)
        if word not in NEAR and not is_binding(clause.verb) and phrase.noun not in Nouns.material:
            turn = turn or sheet.history.latest  # "That plant" can be whatever was just named.
        settle(sheet, span, turn, needs_one=needs_one, rule="pointed_noun")
