"""Japanese words that point: at promised material, into the message, or at an earlier turn."""

import re

from ...messages import Turn
from ..dialogue.choices import ordinal
from ..dialogue.pointers import Pointer
from ..dialogue.referents import settle, settle_material, settle_place
from ..dialogue.targets import settle_target
from ..sheet import Sheet
from ..text.shapes import Japanese
from .tokens import STEP_OF, Lexicon, Token, span_of

#: This many tokens into a message, a pointing word has its antecedent in the message.
_SELF_CONTAINED = 60
_OPENING = 60
_LONGEST_CHOICE = 8
_POINTING = frozenset((*Lexicon.promise, *Lexicon.pronoun, *Lexicon.determiner, *Lexicon.earlier))
_RISKY = frozenset((*Lexicon.destroy, *Lexicon.pay, *Lexicon.commit))
_STOPS = frozenset("。？?！!")


def read_references(tokens: list[Token], sheet: Sheet) -> None:
    for at, token in enumerate(tokens[:_SELF_CONTAINED]):
        if token.word not in _POINTING or sheet.has_gap("referent", "material"):
            continue
        if sheet.material and token.word not in Lexicon.outside:
            continue
        if token.word in Lexicon.promise:
            _read_promise(tokens, at, sheet)
        elif token.word in Lexicon.earlier:
            _read_earlier(tokens, at, sheet)
        else:
            _read_demonstrative(tokens, at, sheet)
    _read_place(tokens, sheet)


def _phrase(tokens: list[Token], at: int) -> list[Token]:
    """The word at `at`, with the noun that it leads to."""
    after = tokens[at + 1 : at + 3]
    if len(after) > 1 and after[0].word == "の" and after[1].is_noun:
        return tokens[at : at + 3]
    return tokens[at : at + 1 + bool(after and after[0].is_noun)]


def _read_promise(tokens: list[Token], at: int, sheet: Sheet) -> None:
    """以下 after an amount means "at most", and 次の before a train means "the next"."""
    word, phrase, before = tokens[at].word, _phrase(tokens, at), tokens[max(0, at - 1) : at]
    follows_amount = any(t.script != "mark" and t.word not in Lexicon.particle for t in before)
    names_material = phrase[-1].word.endswith(tuple(Lexicon.material))
    if (word in ("以下", "下の") and follows_amount) or (
        word in ("次の", "下の") and not names_material
    ):
        return
    runs_on = sum(token.word in _STOPS for token in tokens[at:]) > 1
    is_spelled_out = tokens[-1].script == "latin" and any(
        t.word == "は" for t in tokens[at : at + 4]
    )
    if word == "添付" or not (runs_on or is_spelled_out):
        turn = sheet.history.supplied if word == "与えられた" else sheet.history.handed_in
        settle_material(sheet, span_of(phrase), turn)


def _read_demonstrative(tokens: list[Token], at: int, sheet: Sheet) -> None:
    word, phrase = tokens[at].word, _phrase(tokens, at)
    noun = phrase[-1].word if len(phrase) > 1 else ""
    if word == "この" and noun in Lexicon.time:
        return
    is_exact = sheet.stakes != "irreversible" or any(
        t.script in ("latin", "quote") or t.word in Lexicon.record for t in tokens[:at]
    )
    if is_exact and _has_antecedent(tokens[:at], word, noun):
        sheet.note("referent.in_message", span_of(phrase))
    elif word.startswith("こ") and sheet.ends_open:
        settle_material(sheet, span_of(phrase), sheet.history.handed_in)
    elif sheet.stakes == "irreversible":
        _settle_target(tokens, phrase, sheet)
    else:
        is_plural = "ら" in word or "全部" in sheet.text
        needs_one = not is_plural and any(token.word in _RISKY for token in tokens)
        settle(sheet, span_of(phrase), _turn_with(sheet, noun), needs_one=needs_one)


def _settle_target(tokens: list[Token], phrase: list[Token], sheet: Sheet) -> None:
    step = next((STEP_OF[token.word] for token in tokens if token.word in STEP_OF), "")
    is_plural = "ら" in phrase[0].word or "全部" in sheet.text
    noun = phrase[-1].word if phrase[-1].is_noun else ""
    settle_target(sheet, span_of(phrase), Pointer(step, "many" if is_plural else "any", noun))


def _has_antecedent(before: list[Token], word: str, noun: str) -> bool:
    """その reaches into its own clause, これ only into an earlier one, あれ into shared memory."""
    nouns = [token.word for token in before if token.is_noun]
    if not nouns or word.startswith("あ"):
        return False
    is_made = any(token.word in Lexicon.text_verb for token in before)
    if word == "その" and noun in Lexicon.artifact and noun not in nouns and not is_made:
        return False
    is_new_clause = any(token.word in _STOPS or token.word == "、" for token in before)
    return is_new_clause or word.startswith(("その", "彼")) or noun in nouns


def _read_earlier(tokens: list[Token], at: int, sheet: Sheet) -> None:
    word, phrase, before = tokens[at].word, _phrase(tokens, at), tokens[:at]
    if word in Lexicon.remembered:
        settle(sheet, span_of(phrase), sheet.history.material)
        return
    is_set_up = any(t.word in _STOPS for t in before) and any(t.is_noun for t in before)
    is_anchored = word in Lexicon.relative and _is_anchored(tokens, at)
    if word in Lexicon.outside and word not in Lexicon.relative:
        is_set_up = is_set_up and sheet.has_passage  # No sentence of the message is "a while ago".
    elif word in ("同じ", "前の", "元の") and phrase[-1].word in Lexicon.undertaking:
        is_set_up = is_set_up and any(t.word == phrase[-1].word for t in before)
    if not is_set_up and not is_anchored:
        settle(sheet, span_of(phrase), _turn_with(sheet, phrase[-1].word))


def _is_anchored(tokens: list[Token], at: int) -> bool:
    """駅の前の and 寝る前の say before what; 東京と同じ says the same as what."""
    before = tokens[:at]
    if tokens[at].word == "同じ":
        is_compared = any(token.word in ("と", "は", "が", "も", "で") for token in before[-4:])
        modifies = any(token.is_noun for token in tokens[at + 1 : at + 2])
        return (is_compared or not modifies) and any(token.is_noun for token in before)
    follows_verb = any(token.word in "るうくすむ" for token in before[-1:])
    return follows_verb or any(t.is_noun and t.script != "latin" for t in before[-2:])


def _read_place(tokens: list[Token], sheet: Sheet) -> None:
    match = None if sheet.material else Japanese.place.search(sheet.text, 0, _OPENING)
    if not match or any(t.is_noun for t in tokens if t.end <= match.start()):
        return
    place = ordinal(re.sub("[本日]目", "番目", match[0]), "ja")
    if place is None:
        return
    # A place can be found in running prose, but not for a risky action or a bare choice.
    is_loose = len(tokens) > _LONGEST_CHOICE and _RISKY.isdisjoint(token.word for token in tokens)
    in_prose = sheet.history.material or (sheet.history.latest if is_loose else None)
    settle_place(sheet, match.span(), place, in_prose=in_prose)


def _turn_with(sheet: Sheet, noun: str) -> Turn | None:
    history = sheet.history
    if noun in Lexicon.material and noun not in Lexicon.turn:
        return history.mention(noun) or history.material or history.workspace
    return history.latest
