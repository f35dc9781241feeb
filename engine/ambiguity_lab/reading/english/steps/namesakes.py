"""Words that seem to say which, and yet fit two things in view: "Chris", "the credit card"."""

from collections.abc import Iterable

from ...dialogue.choices import best_matches, stems
from ...dialogue.history import History
from ...dialogue.lists import sentences
from ...dialogue.pointers import is_their_kind
from ...language import Thing
from ...phrasing import excerpt
from ...sheet import Sheet
from ...text.shapes import Shapes
from ...values import currency_of, has_sum
from ..things import lists_records, suits
from ..words import Nouns
from .target import EXTREMES, Target

#: What these steps are taken on seldom comes from a list in view.
_FROM_ELSEWHERE = ("send", "deploy")
_OF_NO_LIST = frozenset((*Nouns.instance, *Nouns.material, *Nouns.unique, *Nouns.person))


def read_namesakes(target: Target, sheet: Sheet) -> bool:
    """Read a target that fits several things in view, or none of them, and say whether it does."""
    if target.number == "many" or not sheet.history.turns:
        return False
    if len(rivals := _rivals(target, sheet)) > 1:
        whole = target.text(
            at for at in (*target.tokens, *target.tail) if at not in target.nouns[-1:]
        )
        if len(best := best_matches([thing.said for thing in rivals], whole, "en")) == 1:
            sheet.found(excerpt(best[0]), target.span)
        else:
            sheet.ask("rival_records", target.span, "referent", "which", [t.text for t in rivals])
    elif not sheet.profile.has_workspace and _is_unlisted(target, sheet):
        sheet.ask("unknown_target", target.span, "referent", "which", sheet.history.listed)
    else:
        return False
    return True


def _in_view(history: History) -> list[Thing]:
    things = history.last_list.things or history.scene.things
    if len(things) < 2:  # A list in running text may have passed for one thing, or for none.
        parts = Shapes.between_entries.split("".join(sentences(history.scene.text)[-1:]))
        return [Thing(part, False, part) for part in dict.fromkeys(parts)]
    is_shared = len({thing.said for thing in things}) < len(things)
    return [thing._replace(said=thing.text) if is_shared else thing for thing in things]


def _rivals(target: Target, sheet: Sheet) -> list[Thing]:
    """The things that have all that the target's words say of any. None, if it is one's name."""
    things, scene = _in_view(sheet.history), sheet.history.scene
    own = _stems(target, target.tokens)
    listed = stems(" ".join(thing.said for thing in things), "en")
    if any(stems(thing.text, "en") in (own, own & listed) for thing in things):
        return []
    # Words that no entry has must be said of them all, as "cards" is before a list of cards.
    unsaid = own - listed - stems(target.noun, "en")
    heading = stems(scene.heading, "en")
    if not unsaid <= heading or target.has(EXTREMES):
        return _holding_part(target, things)
    said = own & listed
    if target.is_described and not said:  # "The meeting with Ada"
        said = _stems(target, filter(target.message.is_noun, target.tail)) & listed
    is_kind = said <= stems(target.noun, "en") and _is_kind_in_view(target, sheet, heading, listed)
    fitting = [t for t in things if is_kind or (said and said <= stems(t.said, "en"))]
    return fitting or _holding_part(target, things)


def _is_kind_in_view(target: Target, sheet: Sheet, heading: set[str], listed: set[str]) -> bool:
    """Whether a target's noun is the kind of all that is listed: "the hotel"."""
    scene, noun = sheet.history.scene, stems(target.noun, "en")
    if target.words[0] != "the" or not scene.is_list or not noun or target.is_exact:
        return False
    if sheet.history.standing.kind == "proposal" and sheet.history.standing.steps:
        return False
    is_heading = noun <= heading - listed
    return is_heading or (noun <= listed and is_their_kind(target.noun, scene, "en"))


def _stems(target: Target, tokens: Iterable[int]) -> set[str]:
    words = (target.message.words[at] for at in tokens)
    return stems(" ".join(w for w in words if w != "'s" and not currency_of(w)), "en")


def _is_unlisted(target: Target, sheet: Sheet) -> bool:
    """Whether a target is called as an entry of the list in view would be, and is not in it."""
    if target.words[:2] == ["the", "one"] and sheet.history.listed:  # "The one ending 4411"
        return any(word.isdigit() and word not in sheet.history.text for word in target.words)
    is_owned = target.words[1:2] == ["'s"]
    if (
        not (is_owned or target.words[0] == "the")
        or target.is_exact
        or target.step in _FROM_ELSEWHERE
    ):
        return False
    scene, known = sheet.history.scene, stems(sheet.history.text, "en")
    if len(target.words) == 2:  # "The Lenovo", but not "the invoice"
        is_kind = suits("", [target.noun]) or target.noun in _OF_NO_LIST
        is_entry = not is_kind and not target.message.pins_down(target.order.end, target.order.stop)
        new = stems(target.noun, "en") - known
    else:  # "The garage clip", after a list of clips
        is_entry = stems(target.noun, "en") <= stems(scene.text, "en")
        new = _stems(target, target.nouns[:-1]) - known
    is_priced = target.step in ("buy", "pay") and scene.is_list and all(map(has_sum, scene.names))
    return is_entry and bool(new) and (is_priced or lists_records(scene))


def _holding_part(target: Target, things: list[Thing]) -> list[Thing]:
    """The names of which the target gives only a part: "the rc tag", "the 3.0 release"."""
    part = target.words[1] if target.words[0] == "the" and len(target.words) > 1 else " "
    named = [thing for thing in things if Shapes.exact.search(thing.text) and " " not in thing.text]
    is_whole = any(thing.text.lower().lstrip("v") == part for thing in named)
    return [] if is_whole or len(part) < 2 else [t for t in named if part in t.text.lower()]


def check_addressee(target: Target, sheet: Sheet) -> None:
    """Ask who is meant by a name that two entries of the list in view share."""
    message, clause = target.message, target.order.clause
    if "to" not in message.rest(clause) or not sheet.history.turns or sheet.has_gap("recipient"):
        return
    start = message.words.index("to", clause.head) + 1
    end = next(
        (at for at in range(start, message.size) if message.words[at] in ",!?"), message.size
    )
    said = stems(target.text(range(start, end)), "en")
    rivals = [name for name in sheet.history.listed if said and said < stems(name, "en")]
    if len(rivals) > 1 and not any(stems(name, "en") == said for name in sheet.history.listed):
        sheet.ask("rival_records", message.span(start, end), "recipient", "which_person", rivals)


def check_first_names(target: Target, sheet: Sheet) -> None:
    """Ask who is meant by a first name that two people shared when it last came up."""
    if not sheet.history.turns or sheet.has_gap("referent", "recipient"):
        return
    message, clause = target.message, target.order.clause
    for at in message.nouns(clause.head + 1, clause.end):
        said = "\n".join(turn.text for turn in sheet.history.exchange_with(message.words[at]))
        people = dict.fromkeys(Shapes.full_name.findall(said))
        sharing = [name for name in people if name.lower().split()[0] == message.words[at]]
        is_told = any(message.has(name.lower().split()[1:]) for name in sharing)
        if len(sharing) > 1 and not is_told and message.word(at + 1, clause) not in ("in", "from"):
            sheet.ask("rival_records", message.spans[at], "recipient", "which_person", sharing)
            return
