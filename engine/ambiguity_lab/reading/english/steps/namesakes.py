"""Words that seem to say which, and yet fit two things in view: "Chris", "the credit card"."""

from ...dialogue.choices import best_matches, stems
from ...dialogue.lists import sentences
from ...sheet import Sheet
from ...text.shapes import Shapes
from ...values import currency_of
from .target import Target


def read_namesakes(target: Target, sheet: Sheet) -> bool:
    """Read a target that fits several things of the last exchange, and say whether it does."""
    if target.number == "many" or not sheet.history.turns:
        return False
    things = sheet.history.listed or [thing.said for thing in sheet.history.scene.things]
    if len(things) < 2:  # A list in running text may have passed for one thing, or for none.
        things = Shapes.between_entries.split("".join(sentences(sheet.history.scene.text)[-1:]))
    # A list of cards need not say "card" of each.
    unsaid = stems(target.noun, "en") - stems(" ".join(things), "en")
    words = (word for word in target.words if word != "'s" and not currency_of(word))
    said = stems(" ".join(words), "en") - unsaid
    rivals = [thing for thing in dict.fromkeys(things) if said and said <= stems(thing, "en")]
    rivals = rivals or _holding_part(target, things)
    if len(rivals) < 2 or any(stems(thing, "en") == said for thing in rivals):
        return False
    if len(best := best_matches(rivals, target.text([*target.tokens, *target.tail]), "en")) == 1:
        sheet.found(best[0], target.span)
    else:
        sheet.ask("rival_records", target.span, "referent", "which", rivals)
    return True


def _holding_part(target: Target, things: list[str]) -> list[str]:
    """The names of which the target gives only a part: "the rc tag", "the 3.0 release"."""
    part = target.words[1] if target.words[0] == "the" and len(target.words) > 1 else " "
    names = [name for name in things if Shapes.exact.search(name) and " " not in name]
    is_whole = any(name.lower().lstrip("v") == part for name in names)
    return [] if is_whole or len(part) < 2 else [name for name in names if part in name.lower()]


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
    """Ask who is meant by a first name that two people in the last exchange share."""
    if not sheet.history.turns or sheet.has_gap("referent", "recipient"):
        return
    message, clause = target.message, target.order.clause
    people = dict.fromkeys(Shapes.full_name.findall(sheet.history.scene.text))
    for at in message.nouns(clause.head + 1, clause.end):
        sharing = [name for name in people if name.lower().split()[0] == message.words[at]]
        is_told = any(message.has(name.lower().split()[1:]) for name in sharing)
        if len(sharing) > 1 and not is_told and message.word(at + 1, clause) not in ("in", "from"):
            sheet.ask("rival_records", message.spans[at], "recipient", "which_person", sharing)
            return
