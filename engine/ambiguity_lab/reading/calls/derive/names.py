"""Names, members and paths that are put right, glossed or put together."""

import re
from collections.abc import Iterator

from ...values import fold
from ...values.words import WORDS as VALUE_WORDS
from ..arguments import Argument
from ..case import Case
from ..mentions import literal
from ..passages import Mention, Passage, squeeze, whole
from ..vocabulary import GENERIC, WORD, names_of_code, senses, senses_of
from .figures import TURNS_BACK, Ways

_SHORTEST_MISSPELT = 5
_SHORTEST_CLIPPED = 4
_REPLIES_BACK = 2
_LONGEST_DICTATED = 60


def derive_choice(case: Case, argument: Argument) -> Ways:
    yield from glossed(case, argument)
    yield from _misspelt(case, argument)


def derive_name(case: Case, argument: Argument) -> Ways:
    """A name put right or filled out by the model, or a short form of one."""
    if re.fullmatch("[A-Z]{2,4}", argument.text):
        initials = "[a-z ]*".join(argument.folded)
        for user in reversed(case.talk.users[-TURNS_BACK:]):
            for name in re.finditer(r"[A-Z][a-z]{2,20}(?: [A-Z][a-z]{1,20}){0,3}", user.text):
                if name.start() and re.match(initials, name[0].lower()):
                    yield Mention(user, *name.span())
    yield from (
        words
        for number, words in numbers_put_right(case, argument)
        if number in argument.folded.split()
    )
    if case.step.stakes == "harmless":
        yield from _looked_up_as(case, argument)
    if case.step.stakes != "irreversible":
        yield from _misspelt(case, argument)
        yield from _with_its_region(case, argument)
        words = argument.text.partition(",")[0].split()
        for user in case.talk.users[-TURNS_BACK:] if len(words) > 1 else ():
            initials = "".join(word[0] for word in words)
            yield from (m for m in literal(initials.lower(), user) if m.text.isupper())


def _looked_up_as(case: Case, argument: Argument) -> Ways:
    """What a model knows of a name, where a wrong one costs only a look-up."""
    for user in case.talk.users[-1:]:
        if not re.search("[a-z]", user.folded) and any(map(str.isalpha, user.folded)):
            yield whole(user)  # A request in another script, put into ours.
        if argument.is_named("ticker") and not re.search(r"\b[A-Z]{2,5}\b", user.text):
            firms = user.where(user.senses - case.step.nouns - case.step.verbs)
            yield from (firm for firm in firms if firm.folded[0] == argument.folded[:1])
        if argument.is_named("by_a_person") and len(parts := argument.folded.split()) == 2:
            for surname in literal(parts[1], user):
                yield from [surname] * (senses_of(surname.words_before(1)) <= argument.described)


def _with_its_region(case: Case, argument: Argument) -> Ways:
    """An address that was said as it is, less the codes of its state and its country."""
    parts = [part.strip() for part in argument.folded.split(",")]
    while len(parts) > 2 and names_of_code(parts[-1]):
        parts.pop()
        for user in reversed(case.talk.users[-TURNS_BACK:]):
            found = literal(", ".join(parts), user)
            yield from (m for m in found if not re.match(r",? [A-Z]{2}\b", user.text[m.end :]))


def numbers_put_right(case: Case, argument: Argument) -> Iterator[tuple[str, Mention]]:
    """The numbers in a reply that corrects a name such as "264 Orchard Lane" or "Floor 7"."""
    parts = re.fullmatch(r"(\D{0,60})\d{1,5}(\D{0,60})", argument.folded)
    if not parts or not senses(parts[1] + parts[2]):
        return
    read_back = re.compile(rf"\b{re.escape(parts[1])}(\d+){re.escape(parts[2])}\b")
    for user in reversed(case.talk.users[-_REPLIES_BACK:]):
        if user.corrects and user.partner and (was := read_back.search(user.partner.folded)):
            numbers = ((str(v.normal), v) for v in user.values if v.kind == "number")
            said = ((n, Mention(user, v.start, v.end)) for n, v in numbers if n != was[1])
            yield from ((number, words) for number, words in said if not case.counts(words))


def derive_identifier(case: Case, argument: Argument) -> Ways:
    """A path or an address put together from parts that each have a source, or a glossed code."""
    if argument.field.members:
        yield from glossed(case, argument)
    worked = (r.call.arguments for r in case.talk.results if r.call and r.outcome == "done")
    if case.step.stakes == "harmless" or any(repr(argument.value) in str(run) for run in worked):
        yield from _dictated(case, argument)
    template = fold(
        str(argument.field.schema.get("default", "")) + " " + argument.field.description
    )
    folder, slash, name = argument.folded.rstrip("/").rpartition("/")
    passages = [p for p in reversed(case.talk.passages) if p.role != "assistant"]
    if case.step.stakes != "irreversible" and "://" in folder:
        pieces = [
            p for p in re.split(r"[/?&=]|:(?=//)", argument.folded) if p and p not in template
        ]
        found = [next((m for p in passages for m in literal(piece, p)), None) for piece in pieces]
        yield from found[-1:] if all(found) else [None] * (not found)
        return
    while slash and folder:
        if any(literal(folder, passage, "-_./") for passage in passages):
            yield from (m for passage in passages for m in literal(name, passage, "-_./"))
        folder, slash, parent = folder.rpartition("/")
        name = f"{parent}/{name}"


def _dictated(case: Case, argument: Argument) -> Ways:
    """An identifier given in pieces, or with a piece put right: "sorry, it ends in 2291"."""
    if digits := re.fullmatch(r"\D{1,8}(\d{4,})", argument.text):
        yield from (m for user in case.talk.users for m in literal(digits[1], user, "."))
    wanted, users = squeeze(argument.folded), case.talk.users[-TURNS_BACK:]
    if not users or len(wanted) > _LONGEST_DICTATED:
        return
    pieces = {piece: user for user in users for piece in _pieces(user) if piece in wanted}
    reached: dict[int, Passage | None] = {0: None}
    for at in range(len(wanted)):
        if at in reached:
            reached |= {at + len(p): user for p, user in pieces.items() if wanted.startswith(p, at)}
    if last := reached.get(len(wanted)):
        yield whole(last)
    mends = (p for p, user in pieces.items() if user is users[-1] and 2 * len(p) < len(wanted))
    for mend in (match for piece in mends for match in re.finditer(piece, wanted)):
        was = f"{wanted[: mend.start()]}.{{{len(mend[0])}}}{wanted[mend.end() :]}"
        if any(re.search(was, earlier.squeezed) for earlier in users[:-1]):
            yield whole(users[-1])


def _pieces(user: Passage) -> list[str]:
    """Its words, with "four one B" as "41b". The article and the pronoun are no letters."""
    words = (fold(word) for word in WORD.findall(user.text) if word not in ("a", "I"))
    spelt = " ".join(VALUE_WORDS["number"].get(word, word) for word in words)
    return re.sub(r"(?<=\b\w) (?=\w\b)", "", spelt).split()


def glossed(case: Case, argument: Argument) -> Ways:
    """The description says what a member stands for: "2 for ironing"."""
    description = fold(argument.field.description)
    glosses = re.findall(rf"(?<![\w.]){re.escape(argument.folded)}\b([^,;.]*)", description)
    meant = senses(" ".join(glosses))
    shared = senses(re.sub("|".join(map(re.escape, glosses)) or "$", " ", description))
    for user in reversed(case.talk.users[-TURNS_BACK:]):
        yield from user.where(meant - shared - GENERIC)


def _misspelt(case: Case, argument: Argument) -> Ways:
    """Each word was said, perhaps with a slip, or comes from the schema. One at least was said."""
    from_schema = argument.described | case.step.nouns
    wanted_words = senses(argument.folded.partition(",")[0])  # A region may follow a comma.
    for user in reversed(case.talk.users[-TURNS_BACK:]):
        if "," in argument.folded and wanted_words <= user.senses:
            continue  # The place was said as it is, and so with another region.
        found = {
            wanted: token
            for token in user.tokens
            for wanted in wanted_words
            if _is_slip(wanted, token.sense) or _is_clipped(wanted, token.sense)
        }
        if found.keys() - GENERIC and wanted_words <= found.keys() | from_schema:
            tokens = sorted(found.values(), key=lambda token: token.start)
            yield Mention(user, tokens[0].start, tokens[-1].end)


def _is_clipped(word: str, said: str) -> bool:
    """Whether it is said whole, or as "prod" is for "production"."""
    may_be_short = word.isalpha() and len(said) >= _SHORTEST_CLIPPED
    return word.startswith(said) if may_be_short else word == said


def _is_slip(one: str, other: str) -> bool:
    """One letter is added, dropped or changed, or two have changed places."""
    if min(len(one), len(other)) < _SHORTEST_MISSPELT or not (one + other).isalpha():
        return False
    at = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if at is None:
        return abs(len(one) - len(other)) <= 2
    a, b = one[at:], other[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b
