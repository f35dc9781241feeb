"""A target that is called by a common noun or a name: "the invoice", "my account", "Hulu"."""

from ...dialogue.referents import accepts_proposal
from ...dialogue.targets import settle_target
from ...phrasing import excerpt
from ...sheet import Sheet
from ...text.phrasebook import units
from ...text.shapes import Shapes
from ..evidence import may_bear_on
from ..parse.tokens import NAME
from ..things import suits
from ..words import DETERMINERS, Cues, Grammar, Nouns, Verbs, verb_base
from .named_earlier import named_earlier
from .target import Target

_DATING = frozenset((*Grammar.time, "first", "last", "final", *Cues.extreme))
_DAY_PARTS = ("morning", "afternoon", "evening")
_UNSEEN = frozenset((*Cues.promise, *Cues.resulting, *Cues.unstated, *Verbs.settling, "selected"))
_NEVER_FILES = frozenset((*Nouns.arranged, *Nouns.owed, *Nouns.person)).difference(Nouns.sendable)
_PLANNED = frozenset((*Nouns.work, "work", "task", "item", "phase", "stage", "part"))
#: How far past its clause an identifier may stand: "delete the file, it is a.txt".
_AFTERTHOUGHT = 8


def read_noun(target: Target, sheet: Sheet) -> None:
    first, history = target.words[0], sheet.history
    if first in Grammar.indefinite or first in Nouns.goods:
        _read_indefinite(target, sheet)
    elif _is_identified(target) or (sheet.material and target.step == "send"):
        sheet.note("referent.in_message", target.span)
    elif _has_owner(target, sheet):
        sheet.found(excerpt(history.turns[-1].text), target.span)
    elif _is_whole_plan(target) and accepts_proposal(sheet, "proceed"):
        sheet.found(history.standing.text, target.span)
    elif _is_name(target) and not _only_gives_kind(target):
        return
    elif _is_part_of_nothing(target, sheet):
        sheet.ask("absent_element", target.span, "material", "absent_element")
    elif first in Grammar.demonstrative and not _is_dated(target):
        is_handed_over = sheet.material or target.is_spelled_out
        if not (is_handed_over and first in ("this", "these")):
            settle_target(sheet, target.span, target.pointer(by_noun=True), "dangling_record")
    elif target.has(_DAY_PARTS) and history.turns and history.scene.is_list:
        settle_target(sheet, target.span, target.pointer(by_noun=False), "rival_records")
    elif not _says_which(target) or _lacks_plan(target, sheet):
        settle_target(sheet, target.span, target.pointer(by_noun=True), "unknown_target")


def _read_indefinite(target: Target, sheet: Sheet) -> None:
    """One cannot drop just any column, buy just any gift, or post just any update."""
    message, history = target.message, sheet.history
    if len(target.nouns) > 1 or message.has(Cues.criterion) or message.has_identifier:
        return
    if target.is_at_risk and history.standing.kind != "proposal":
        sheet.ask("unnamed_target", target.span, "referent", "which", history.listed)
    elif (wording := _wording_for_any(target)) and not (sheet.material or _goes_on(target, sheet)):
        says_more = any(message.shapes) or message.has(Grammar.time)
        if not says_more and list(message.nouns()) == target.nouns:
            sheet.ask("unnamed_target", target.span, "referent", wording)


def _goes_on(target: Target, sheet: Sheet) -> bool:
    """Whether the talk may say what "a ..." is to be. Any talk can be what a post is about."""
    if target.step == "send":
        return sheet.history.latest is not None
    return may_bear_on(sheet.history, target.message.text)


def _wording_for_any(target: Target) -> str:
    """How to ask what "a ..." is to be; "" if a frame asks for it, or the agent can make it up."""
    order = target.order
    if target.step == "buy":
        if order.verb != order.clause.verb:  # "Get a van booked"
            return "details"
        if target.noun in Nouns.framed:
            return ""
        return "which" if order.verb == "sell" else "what_kind"
    if target.noun in Nouns.self_contained:
        return ""
    if order.verb in Verbs.announcing:
        is_ready_made = target.noun in Nouns.stored and target.noun not in Nouns.prose
        return "which" if is_ready_made else "wording"
    return "which" * (target.step == "deploy")


def _is_part_of_nothing(target: Target, sheet: Sheet) -> bool:
    """As in "delete the blank rows", with no word of what they are in."""
    is_part = target.noun in Nouns.element and target.step == "destroy"
    is_part = is_part and target.number == "many" and "the" in target.words
    is_at_hand = sheet.history.latest or sheet.material or sheet.attachments
    return is_part and not (is_at_hand or any(target.message.shapes) or target.tail)


def _is_planned(target: Target) -> bool:
    """As in "go ahead with the pricing changes", which only a plan can spell out."""
    return target.step == "proceed" and target.noun in _PLANNED and not target.is_described


def _lacks_plan(target: Target, sheet: Sheet) -> bool:
    if target.step != "proceed":
        return False
    standing, words = sheet.history.standing, target.message.words
    if not sheet.history.latest and target.tail and words[target.tail[0]] == "using":
        return True  # That says how, and not with what.
    return standing.is_closed or (_is_planned(target) and standing.kind != "proposal")


def _is_whole_plan(target: Target) -> bool:
    """As in "go ahead with the next steps", which singles none of them out."""
    is_all = target.number == "many" or target.noun == "work"
    after = target.message.words[target.order.end :]
    is_plain = set(after) <= {".", "!", ",", "please"} and not target.message.has(Cues.hedge)
    return (
        _is_planned(target)
        and is_all
        and is_plain
        and {"the", "next", "remaining"} >= {*target.words[:-1]}
    )


def _is_record(target: Target) -> bool:
    return (
        suits("", [target.noun]) or target.noun in Nouns.instance or target.noun in Nouns.material
    )


def _has_owner(target: Target, sheet: Sheet) -> bool:
    """As in "revoke their access", after the answer to "Who still has a key?"."""
    scene = sheet.history.scene
    asked = units(scene.text.partition("\n")[0])
    is_about_us = asked[:1] == ["who"] and ("still" in asked or suits("", asked))
    return target.words[0] == "their" and is_about_us and scene.is_list


def _is_name(target: Target) -> bool:
    """A word with no article, that is no kind of record, is a name whatever its case."""
    names = (at for at in _telling_nouns(target) if target.message.shapes[at] == NAME)
    if not all(_is_abbreviation(target, at) for at in names):
        return True
    return not (_is_record(target) or target.words[0] in DETERMINERS or target.number == "many")


def _telling_nouns(target: Target) -> list[int]:
    """Its nouns, less those that only give the sort of a single thing: "the Excel file"."""
    *modifiers, head = target.nouns
    is_single = target.words[0] == "the" and target.number == "one" and target.noun not in Nouns.own
    sorts = Nouns.medium if is_single else ()
    return [*(at for at in modifiers if target.message.words[at] not in sorts), head]


def _is_abbreviation(target: Target, at: int) -> bool:
    """As in "the VM" and "the IPs", whose capitals mark a kind of thing and no name."""
    typed = target.text([at])
    is_plural = typed.endswith("s") and typed[:-1].isupper() and len(typed) > 2
    return is_plural or (typed.isupper() and suits("", [typed.lower()]))


def _only_gives_kind(target: Target) -> bool:
    """As in "those Docker images", which still have to be pointed out; not "this Hulu plan"."""
    is_only_one = target.noun in Nouns.own and target.number == "one"
    is_pointed = target.words[0] in Grammar.demonstrative and target.is_at_risk
    return target.words[0] in ("these", "those") or (is_pointed and not is_only_one)


def _is_dated(target: Target) -> bool:
    """As in "this month's water bill", where the calendar says which."""
    words = target.words
    return len(words) > 4 and words[:3:2] == ["this", "'s"] and words[1] in Grammar.time


def _is_identified(target: Target) -> bool:
    """Whether the message brings the thing in earlier, or gives an identifier close by."""
    message, order = target.message, target.order
    if message.is_introduced(target.noun, order.clause.start) and named_earlier(
        target, target.number
    ):
        return True
    after = range(order.stop, min(message.size, order.stop + _AFTERTHOUGHT))
    near = (at for at in (*range(order.clause.start), *after) if message.identifies(at))
    could_be_file = target.noun not in _NEVER_FILES
    names = (message.words[at] for at in near)
    return any(could_be_file or target.noun in n or not Shapes.file_name.search(n) for n in names)


def _is_state(word: str) -> bool:
    """Whether a word gives a state that an agent can look up: "merged", "expired"."""
    return word.endswith("ed") and verb_base(word) is not None and word not in _UNSEEN


def _says_which(target: Target) -> bool:
    """As in "the water bill", "my account", "the oldest backup" and "the trash"."""
    is_own = target.words[0] in ("my", "our")
    if target.has(Cues.earlier) and (not is_own or target.has(["other"])):
        return False
    is_narrowed = len(_telling_nouns(target)) > 1 or target.has(_DATING) or target.is_described
    is_narrowed = is_narrowed or (target.number == "many" and any(map(_is_state, target.words)))
    # "The money" is a matter of the amount, and a person has one rent to pay.
    is_sum = target.step == "pay" and target.noun in ("money", "rent", "mortgage")
    if is_sum or is_narrowed or target.noun in Nouns.unique or target.words[:2] == ["all", "my"]:
        return True
    if is_own:
        return target.noun in Nouns.own or not _is_record(target)
    is_open = any(target.noun in nouns for nouns in (Nouns.instance, Grammar.vague_noun))
    if target.is_at_risk or is_open or (target.noun in Nouns.aspect and target.words[0] == "the"):
        return False
    is_kind = target.words[0] not in DETERMINERS and target.step != "send"  # "Buy stamps"
    return target.noun in Nouns.person or is_kind or not _is_record(target)
