"""Entries of a list, picked by place or by label: "the second one", "option B"."""

from ...dialogue.choices import place_of_label
from ...dialogue.referents import settle, settle_place
from ...sheet import Sheet
from ...text.shapes import Shapes
from ..parse.clauses import Clause
from ..parse.message import OPENING, Message
from ..words import DETERMINERS, Cues, Grammar, Nouns, Verbs, is_binding, is_plural, singular
from .earlier_turns import talk_of_names, talk_of_several

_ORDINALS = frozenset(Grammar.ordinal)
_LABELLED = frozenset(Nouns.labelled)
_OF_A_TALK = frozenset((*Nouns.material, *Nouns.abstract, *Nouns.aspect, *Grammar.vague_noun))
_SAID = frozenset((*Nouns.reply, *Nouns.abstract))
_AFTER_OF = DETERMINERS | {"them"}
#: A message that names more things than this before an ordinal has its own list.
_MOST_NOUNS_BEFORE = 3
_LONGEST_BARE_LABEL = 4


def read_bare_label(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    """Read a message such as "(c) please"."""
    if not sheet.material and (bare := Shapes.bare_label.fullmatch(sheet.text.strip())):
        settle_place(sheet, sheet.whole, place_of_label(bare[1].lower()) or 0)


def read_places(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    if sheet.material:
        return
    for words, read in ((_ORDINALS, _read_ordinal), (_LABELLED, _read_label)):
        for at, clause in message.each(words, before=OPENING):
            if not sheet.has_gap("referent", "material") and not message.is_set_up(clause):
                read(message, sheet, at, clause)


def _read_ordinal(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Read "the second one" and "your first example"; not "the first line of main.c"."""
    following, history = message.word(at + 1, clause), sheet.history
    has_article = message.word(at - 1, clause) in Grammar.definite
    end = min(at + 2, clause.end)
    if message.word(at - 1, clause) in Grammar.possessive:
        return
    is_entry = following in Nouns.choice or (has_article and _is_headless(message, at, clause))
    is_part = (
        singular(following or "?") in Nouns.material
        and not message.is_general
        and message.words[at] != "last"
    )
    is_loose = (
        has_article and (is_part or end == clause.end) and not message.pins_down(0, message.size)
    )
    is_topic = message.creation < at and message.word(at - 2, clause) not in ("of", "using")
    is_loose = is_loose and not is_topic and not message.has(Grammar.number)
    is_own = message.word(at - 1, clause) in ("my", "our")  # "My last commit"
    is_loose = is_loose and following not in Grammar.time and not is_own
    is_in_workspace = sheet.profile.has_workspace and not (history.turns or message.orders)
    is_loose = is_loose and not (is_in_workspace and following not in _SAID)  # "The first test"
    if not is_entry and not (is_loose and message.words[at] not in Grammar.position):
        return
    if following == "name" and not has_article and message.words[at] in ("first", "last"):
        return
    is_remark = clause.mood == "statement" or not message.requests
    is_told = is_remark and not message.orders and message.says_plenty(at, end)
    if is_told or message.names_at_least(_MOST_NOUNS_BEFORE + 1, end=at):
        return
    if not history.listed and _ranks_in_world(message, at, clause):
        return
    has_complement = message.word(end, clause) in ("of", "in", "that", "to")
    if has_complement and message.names_something(end, clause.end) and not history.listed:
        return
    # "The first example" can be found in running prose; to act on "the first one" takes a list.
    in_prose = history.substance if is_entry else history.latest
    if following in ("one", "of", ""):
        in_prose = history.latest if clause.mood == "question" and not message.commands else None
    if not any(is_binding(command.verb) for command in message.commands):
        if message.size <= _LONGEST_BARE_LABEL and following == "one":
            in_prose = in_prose or talk_of_names(sheet)
        else:
            in_prose = in_prose or history.workspace or talk_of_several(sheet)
    if message.words[at] == "last" and clause.verb in ("undo", "revert") and not history.listed:
        in_prose = history.reply
    place = int(Grammar.ordinal[message.words[at]])
    settle_place(sheet, message.span(at - has_article, end), place, in_prose=in_prose)


def _ranks_in_world(message: Message, at: int, clause: Clause) -> bool:
    """As in "What was the first film ever made?" and "What is Cher's last name?"."""
    following = message.word(at + 1, clause)
    if clause.mood != "question" or following in ("", "one", "ones"):
        return False
    if following == "name" and message.word(at - 1, clause) != "the":
        return True
    if message.words[at] != "first":
        is_timetabled = message.words[clause.head] == "when"  # "When is the last bus?"
        return following not in Nouns.choice and (
            is_timetabled or message.asks_of_world(at, at + 2)
        )
    says_more = at + 2 < clause.end and message.words[at + 2] not in Cues.shared_past
    is_of_a_kind = message.word(at - 2, clause) == "was" and following not in _OF_A_TALK
    is_asked_for = (says_more or is_of_a_kind) and message.is_asked_for(at - 1, clause)
    is_entry = following in Nouns.choice and following != "name"
    is_historic = message.words[clause.head] in ("who", "when", "where")
    return not is_entry and (is_historic or is_asked_for or message.asks_of_world(at, at + 2))


def _is_headless(message: Message, at: int, clause: Clause) -> bool:
    """Whether an ordinal has no noun: "the second", "the last of them"; not "the 1st of May"."""
    word, rest = message.words[at], message.words[at + 1 : clause.end]
    if word in Grammar.position or (rest[:1] == ["of"] and not word.isalpha()):
        return False
    is_partitive = rest[:1] == ["of"] and message.word(at + 2, clause) in _AFTER_OF
    has_verb = bool(rest) and (rest[0] in Grammar.auxiliary or rest[0] in Verbs.seeming)
    return (
        not rest or has_verb or (is_partitive and not message.names_something(at + 2, clause.end))
    )


def _read_label(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    """Read "option B", "number 5" and "step (c)"."""
    word, before = message.words[at], message.word(at - 1, clause)
    label_at = at + 1 + (message.word(at + 1, clause) == "(")
    label, after = message.word(label_at, clause), message.word(label_at + 1, clause)
    figure = "1" if label == "one" else Grammar.number.get(label, label)
    place = place_of_label(figure.lstrip("#"))
    is_article = label == "a" and after not in ("", ")", "please")
    is_described = after in ("of", "in", "on", "from") or before in DETERMINERS
    is_anchored = message.pins_down(0, at) or message.pins_down(label_at + 1, message.size)
    is_of_a_thing = word == "version" and before not in _OF_A_TALK and before not in Nouns.choice
    is_anchored = is_anchored or (is_of_a_thing and message.names_something(0, at))
    is_count = bool(after) and (
        message.noun_phrase(label_at + 1, clause).noun or after in Grammar.time
    )
    # "Plan five lunches", "a plan 3 days long"
    is_quantity = is_count and (at == clause.head or is_plural(after))
    if not place or is_article or is_described or is_anchored or is_quantity:
        return
    span = message.span(at, label_at + 1)
    if word not in Nouns.choice and word != "number":
        is_story = not message.commands and message.says_plenty(at, label_at + 1)
        if (message.creation >= at or before == "for") and not is_story:
            settle(sheet, span, sheet.history.latest, wording="absent_part")
    elif (
        word != "number"
        or before in Nouns.choice
        or not message.names_something(max(0, at - 1), at)
    ):
        settle_place(sheet, span, place, in_prose=sheet.history.mention(sheet.quote(span).lower()))
