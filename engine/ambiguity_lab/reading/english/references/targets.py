"""The target of an irreversible step: a thing that the user named, or the only one that fits."""

from itertools import pairwise
from typing import Literal

from ...dialogue.choices import best_matches, ordinal, pick, place_of_label, stems
from ...dialogue.referents import Pointer, settle_place, settle_target
from ...sheet import Sheet
from ...text.layout import Span
from ...text.shapes import Shapes
from ...values import find_values
from ..parse.clauses import Clause
from ..parse.material import has_inline_material
from ..parse.message import LEADING_CLAUSES, Message
from ..parse.orders import Order
from ..parse.tokens import IDENTIFIER, NAME, NUMBER, QUOTE
from ..things import suits
from ..words import DETERMINERS, FUNCTION_WORDS, Cues, Grammar, Nouns, Verbs, is_plural, singular
from .antecedents import is_person
from .extent import is_described, is_vague

_PERSONS = frozenset(("him", "her", "them", "em"))
_MANY = frozenset(("these", "those", "them", "they", "em", "both", "all", "ones", "everything"))
_CLAUSES_READ = 24
_DESTROYING = ("destroy", "cancel", "overwrite", "proceed", "")


def read_targets(message: Message, sheet: Sheet, cues: frozenset[str]) -> None:
    for order in message.orders:
        if order.step in ("send", "pay") and _read_addressee(message, sheet, order):
            continue
        _read_target(message, sheet, order)
        message.settled.update(range(order.start, order.end))
    # A remark beside an order only gives its reasons: "send it, it's already addressed".
    for clause in message.clauses[:LEADING_CLAUSES] if message.orders else ():
        if clause.mood == "statement":
            message.settled.update(range(clause.start, clause.end))


def _read_target(message: Message, sheet: Sheet, order: Order) -> None:
    if order.start == order.end:
        _read_unsaid(message, sheet, order)
        return
    nouns = _nouns(message, order)
    if _read_place(message, sheet, order, nouns):
        return
    is_withheld = not Cues.withheld.keys().isdisjoint(message.words[order.start : order.end])
    if is_withheld or (order.step in (*_DESTROYING, "pay") and is_vague(message, sheet, order)):
        _read_vague(message, sheet, order, nouns)
    elif not nouns or message.words[order.end - 1] in ("one", "ones"):
        _read_pointer(message, sheet, order)
    elif _has_namesakes(message, sheet, order, nouns):
        return
    elif max(message.shapes[at] for at in nouns) < NUMBER:
        _read_noun(message, sheet, order, nouns)
    elif message.words[order.start] == "the" and len(nouns) == 1 and _is_figure(message, nouns[0]):
        _settle(message, sheet, order, [], "unknown_target")


def _has_namesakes(message: Message, sheet: Sheet, order: Order, nouns: list[int]) -> bool:
    """Ask if the target is only part of several names in view: "Chris", of two called that."""
    if not sheet.history.turns or _number(message, order) == "many":
        return False
    span = message.span(
        nouns[0], nouns[-1] + 1 - (len(nouns) > 1 and _is_figure(message, nouns[-1]))
    )
    said = stems(sheet.quote(span), "en")
    rivals = [name for name in sheet.history.listed if said and said < stems(name, "en")]
    if len(rivals) < 2 or any(stems(name, "en") == said for name in sheet.history.listed):
        return False
    if (
        len(best := best_matches(rivals, sheet.quote(message.span(order.start, order.stop)), "en"))
        == 1
    ):
        sheet.found(best[0], span)
    else:
        sheet.ask(
            "rival_records", message.span(order.start, order.end), "referent", "which", rivals
        )
    return True


def _nouns(message: Message, order: Order) -> list[int]:
    """The tokens of the target that name something. A count and a stand-in do not."""
    words, shapes = message.words, message.shapes
    return [
        at
        for at in range(order.start, order.end)
        if words[at] not in Cues.stand_in
        and words[at] not in Grammar.vague_noun
        and words[at][0] not in ".,'"[: 3 * (len(words[at]) < 3)]
        and (
            message.is_noun(at)
            or (words[at] not in FUNCTION_WORDS and _is_open_class(message, at, order))
        )
        and not (shapes[at] == NUMBER and words[at].isdigit() and _counts(message, at, order))
    ]


def _is_open_class(message: Message, at: int, order: Order) -> bool:
    word = message.words[at]
    is_closed = (
        word in Grammar.adjective
        or word in Grammar.number
        or word in Grammar.time
        or word in Nouns.light
    )
    return at == order.end - 1 and word[0].isalnum() and not is_closed


def _counts(message: Message, at: int, order: Order) -> bool:
    """Whether a number says how many, as in "those 3 files", and is no record's own."""
    return len(message.words[at]) < 3 and at > order.start and not message.is_noun(at - 1)


def _is_figure(message: Message, at: int) -> bool:
    """Whether a token is a time or a price, by which one of a list may be called: "the 12:30"."""
    return not message.words[at][0].isalpha() and message.words[at][0] not in f"./~#*{QUOTE}"


def _read_unsaid(message: Message, sheet: Sheet, order: Order) -> None:
    """A verb with no object shares the next verb's, or leans on the conversation."""
    clause = order.clause
    is_shared = message.words[clause.end : clause.end + 1] in (
        ["and"],
        ["or"],
    ) or "me" in message.rest(clause)
    if (
        is_shared
        or sheet.material
        or _named_before(message, order, "any")
        or message.pins_down(clause.head, message.size)
    ):
        return
    if order.step == "deploy" and sheet.profile.has_workspace:
        return
    if order.step in _DESTROYING or not message.names_something(clause.head):
        settle_target(sheet, message.span_of(clause), Pointer(order.step), "unsaid_target")


def _read_place(message: Message, sheet: Sheet, order: Order, nouns: list[int]) -> bool:
    """Read "the last one", "number 14" and "the first two"; say whether the target is such."""
    said, scene = message.words[order.start : order.end], sheet.history.last_list
    span = message.span(order.start, order.end)
    if (place := _place(message, order, scene.names)) is None:
        return False
    # "The last invoice" is an entry only of a list of invoices.
    kinds = {singular(message.words[at]) for at in nouns if not ordinal(message.words[at], "en")}
    kinds = {kind for kind in kinds - {"number", *Nouns.choice} if not kind.lstrip("#").isdigit()}
    is_listed = scene.things and all(
        kind == "file" or sheet.history.mention(kind) for kind in kinds
    )
    if kinds and (not is_listed or is_described(message, order)):
        return False
    counts = [
        word for before, word in pairwise(said) if before in Grammar.ordinal and word != "one"
    ]
    count = (
        int(found[0].amounts[0])
        if (found := find_values("".join(counts[:1]))) and found[0].amounts
        else 1
    )
    if count > 1 and abs(place) == 1 and scene.is_countable and count <= len(scene.things):
        names = scene.names[:count] if place == 1 else scene.names[-count:]
        sheet.note("choice.made", span, "referent", ", ".join(names), "conversation")
    elif count > 1 or not {"or", "and", "few"}.isdisjoint(said):
        _read_places(message, sheet, order, said)
    else:
        settle_place(sheet, span, place)
    return True


def _read_places(message: Message, sheet: Sheet, order: Order, said: list[str]) -> None:
    """Read "the first and the third". With "or", the choice is still open."""
    scene, span = sheet.history.last_list, message.span(order.start, order.end)
    chosen = pick(scene.names, sheet.quote(span), "en").chosen if scene.is_countable else ()
    if "and" in said and len(chosen) == said.count("and") + 1:
        sheet.note("choice.made", span, "referent", ", ".join(chosen), "conversation")
    else:
        sheet.ask("choice.not_offered", span, "referent", "which", scene.names)


def _place(message: Message, order: Order, listed: list[str]) -> int | None:
    """The place in a list that the target names. A number that an entry holds is its name."""
    said = message.words[order.start : order.end]
    label = said[0].lstrip("#")
    if listed and label.isdigit() and said[1:2] in ([], ["or"], ["and"]):
        return None if any(label in name.split() for name in listed) else place_of_label(label)
    if IDENTIFIER in message.shapes[order.start : order.end] and "#" not in said[-1]:
        return None
    return ordinal(
        " ".join(message.words[order.start : min(order.stop, order.end + 3)])
        if ordinal(" ".join(said), "en") is not None
        else "",
        "en",
    )


def _read_vague(message: Message, sheet: Sheet, order: Order, nouns: list[int]) -> None:
    """Words of taste, such as "the stale ones", will do only if they were said of a list."""
    span, scene = message.span(order.start, order.end), sheet.history.scene
    said = stems(
        " ".join(w for w in message.words[order.start : order.stop] if w not in FUNCTION_WORDS),
        "en",
    )
    is_definite = message.words[order.start] in ("the", "those", "these", "that", "all", "my")
    own = message.words[order.start : order.end]
    is_echo = any(w in Cues.vague_scope for w in own) and stems(
        " ".join(w for w in own if w not in FUNCTION_WORDS), "en"
    ) <= stems(scene.text, "en")
    if is_definite and said and is_echo and scene.things:
        _settle(message, sheet, order, nouns, "scope.vague")
    else:
        sheet.ask(
            "scope.vague",
            message.span(order.start, order.stop) if not nouns else span,
            "scope",
            "vague_scope",
            sheet.history.listed,
        )


def _read_pointer(message: Message, sheet: Sheet, order: Order) -> None:
    """Read "it", "those", "them all" and "the red one"."""
    span, said = message.span(order.start, order.end), message.words[order.start : order.end]
    if (
        message.has_figure(order.start, order.start + 1)
        and order.step in ("pay", "buy", "send")
        and "of" not in said
    ):
        return  # "Send fifty" gives an amount.
    is_near = said[0] in ("this", "these", "the")
    is_handed = sheet.material or (is_near and has_inline_material(message, order.clause))
    is_listed = (
        message.words[order.stop : order.stop + 1] == [":"] and order.stop + 1 < message.size
    )
    number = _number(message, order)
    if Cues.unlike.keys().isdisjoint(said) and (named := _named_before(message, order, number)):
        rivals = [sheet.quote(span) for span in named]
        if number == "one" and len(rivals) > 1:
            sheet.ask("referent.competing", span, "referent", "which", rivals)
        else:
            sheet.note("referent.in_message", span, "referent", ", ".join(rivals))
    elif is_listed or (is_handed and (is_near or order.step == "send" or _holds_names(sheet))):
        sheet.note("referent.in_message", span)
    elif (
        said[-1] in ("everything", "anything", "all")
        and len(said) == 1
        and is_described(message, order)
    ):
        return
    else:
        _settle(message, sheet, order, [], "dangling_target")


def _holds_names(sheet: Sheet) -> bool:
    return any(Shapes.identifier.search(sheet.text, *span) for span in sheet.material)


def _number(message: Message, order: Order) -> Literal["one", "many"]:
    said = message.words[order.start : order.end]
    is_many = not _MANY.isdisjoint(said) or is_plural(said[-1]) or said[-1] in Grammar.number
    return "many" if is_many or said[-1] in ("lot", "rest") else "one"


def _named_before(message: Message, order: Order, number: str) -> list[Span]:
    """The things that earlier clauses of the message name, which suit the verb and agree."""
    earlier = [c for c in message.clauses[:_CLAUSES_READ] if c.end <= order.clause.start]
    for clause in reversed(earlier):
        nouns = list(message.nouns(clause.head, clause.end))
        exact = [at for at in nouns if message.identifies(at) or message.words[at] == QUOTE]
        subjects = [at for at in exact if message.word(at - 1, clause) not in Grammar.preposition]
        called = [at for at in nouns if _is_candidate(message, at, clause, order.step)]
        plural = [at for at in called if is_plural(message.words[at])]
        single = [at for at in called if at not in plural]
        if number != "many":
            found = subjects or single[:1] or exact[:1]
        elif len(subjects) > 1 or not plural:
            is_many = len(exact) > 1 or any("*" in message.words[at] for at in exact)
            found = (subjects or exact) if is_many else []
        else:
            found = plural[:1]
        if found:
            return [message.spans[at] for at in found]
    return []


def _is_candidate(message: Message, at: int, clause: Clause, step: str) -> bool:
    """Whether a noun is a thing to act on: one asked for, acquired, or described."""
    said = message.words[clause.head : at]
    if clause.verb and clause.verb not in Verbs.inform:
        return step != "cancel" or suits(step, [message.words[at]])
    if not Verbs.acquiring.keys().isdisjoint(said) or (
        said == ["if"] and message.shapes[at] == NAME
    ):
        return True
    has_detail = (
        message.pins_down(clause.start, clause.end)
        or message.names_something(at + 1, clause.end)
        or message.names_something(clause.start, at)
        or "my" in said
    )
    return (
        suits(step, [message.words[at]])
        and has_detail
        and message.words[clause.start] not in Cues.pleasantry
    )


def _read_noun(message: Message, sheet: Sheet, order: Order, nouns: list[int]) -> None:
    """Read a target that is called by a common noun or a name."""
    first, noun = message.words[order.start], singular(message.words[nouns[-1]])
    span, history = message.span(order.start, order.end), sheet.history
    is_record = suits("", [noun]) or noun in Nouns.instance or noun in Nouns.material
    is_named = any(message.shapes[at] == NAME for at in nouns) or not (
        is_record or first in DETERMINERS or is_plural(message.words[nouns[-1]])
    )
    if order.step == "buy" and _is_just_any(message, sheet, order, nouns):
        sheet.ask("unnamed_target", span, "referent", "what_kind")
    elif first in Grammar.indefinite:
        is_any = order.step in _DESTROYING and len(nouns) == 1 and not message.has(Cues.criterion)
        if is_any and not (history.standing.kind == "proposal" or message.has_identifier):
            sheet.ask("unnamed_target", span, "referent", "which", history.listed)
    elif _is_identified(message, order, noun) or (sheet.material and order.step == "send"):
        sheet.note("referent.in_message", span)
    elif first in Grammar.demonstrative and not is_named:
        if not (
            first in ("this", "these")
            and (sheet.material or has_inline_material(message, order.clause))
        ):
            _settle(
                message,
                sheet,
                order,
                nouns,
                "dangling_record",
            )
    elif not (is_named or _goes_without_saying(message, order, nouns, is_record)):
        _settle(message, sheet, order, nouns, "unknown_target")


def _is_just_any(message: Message, sheet: Sheet, order: Order, nouns: list[int]) -> bool:
    """As in "buy a gift", with not a word on which. A flight or a table has its own question."""
    is_alone = list(message.nouns()) == nouns[-1:] and not (
        any(message.shapes) or message.has(Grammar.time)
    )
    is_generic = (
        message.words[order.start] in Grammar.indefinite
        or message.words[order.start] in Nouns.goods
    )
    return (
        is_alone
        and is_generic
        and message.words[nouns[-1]] not in Nouns.framed
        and not sheet.history.latest
    )


def _is_identified(message: Message, order: Order, noun: str) -> bool:
    """Whether the message brings the thing in earlier, or gives an identifier close by."""
    near = (*range(order.clause.start), *range(order.stop, min(message.size, order.stop + 8)))
    is_brought_in = message.is_introduced(noun, order.clause.start) and _named_before(
        message, order, _number(message, order)
    )
    return bool(is_brought_in) or any(map(message.identifies, near))


def _goes_without_saying(message: Message, order: Order, nouns: list[int], is_record: bool) -> bool:
    """Whether a phrase says which: "the water bill", "my account", "the trash"."""
    first, noun = message.words[order.start], singular(message.words[nouns[-1]])
    said = message.words[order.start : order.end]
    if not Cues.earlier.keys().isdisjoint(said) and first != "my":
        return False
    is_dated = any(word in Grammar.time or word in Grammar.ordinal for word in said)
    if len(nouns) > 1 or is_dated or is_described(message, order) or noun in Nouns.unique:
        return True
    if first in ("my", "our") or said[:2] == ["all", "my"]:
        return noun in Nouns.own or not is_record or first == "all"
    if order.step in _DESTROYING:
        return False
    return (
        noun in Nouns.person or not is_record or (first not in DETERMINERS and order.step != "send")
    )


def _settle(message: Message, sheet: Sheet, order: Order, nouns: list[int], rule: str) -> None:
    words, end = message.words, order.end
    noun = singular(words[nouns[-1]]) if nouns else ""
    stop = order.stop if words[end - 1] in ("one", "ones") and is_described(message, order) else end
    telling = [
        at for at in range(order.start, stop) if at not in nouns[-1:] and _tells(message, at)
    ]
    description = " ".join(sheet.quote(message.spans[at]) for at in telling)
    spared = next((at for at in (end, end + 1) if words[at : at + 1] in (["but"], ["except"])), 0)
    if spared and (spared + 1 == message.size or _number(message, order) == "one"):
        spared = 0
    exception = sheet.quote(message.span(spared + 1, message.size)) if spared else ""
    pointer = Pointer(order.step, _number(message, order), noun, description, exception)
    settle_target(sheet, message.span(order.start, end), pointer, rule)


def _tells(message: Message, at: int) -> bool:
    """Whether a word tells one thing from another: "red", "other"; not "the" or "three"."""
    word = message.words[at]
    is_count = word in Grammar.number or (word.isdigit() and len(word) < 3) or word in Cues.whole
    return word in Cues.unlike or not (word in FUNCTION_WORDS or is_count)


def _read_addressee(message: Message, sheet: Sheet, order: Order) -> bool:
    """Read "to them" and "pay her". Say whether the addressee stood in the target's place."""
    words, clause = message.words, order.clause
    for at in range(clause.head + 1, clause.end):
        is_first = at == order.start and (
            words[at] in ("him", "her")
            or (order.end < clause.end and words[order.end] not in _BESIDE_THING)
        )
        if words[at] not in _PERSONS or not (is_first or words[at - 1] in ("to", "with")):
            continue
        if (
            words[at] == "her"
            and message.noun_phrase(at + 1, clause).noun
            and not message.shapes[at + 1]
        ):
            continue
        message.settled.add(at)
        if not any(
            is_person(message, noun) or "@" in words[noun]
            for noun in message.nouns(0, clause.start)
        ):
            _settle_person(sheet, message.spans[at])
        return is_first
    return False


_BESIDE_THING = frozenset(
    (*Grammar.preposition, *Grammar.particle, *Grammar.adverb, *Grammar.courtesy)
)


def _settle_person(sheet: Sheet, span: Span) -> None:
    said = Message.of(sheet.history.scene.text[-600:])
    people = [
        at
        for at in said.nouns()
        if (said.shapes[at] == NAME and at in said.names)
        or "@" in said.words[at]
        or singular(said.words[at]) in Nouns.person
    ]
    is_about_people = (
        suits("send", said.words)
        or suits("pay", said.words)
        or any(said.shapes[at] != NAME for at in people)
    )
    if people and is_about_people:
        sheet.found(said.text[slice(*said.spans[people[-1]])], span)
    else:
        sheet.ask("dangling_target", span, "recipient", "recipient")
