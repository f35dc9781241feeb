"""Japanese words that point: at promised material, into the message, or at an earlier turn."""

import re

from ....conversation import Turn
from .. import options
from ..referents import settle, settle_material, settle_place
from ..sheet import Sheet
from .tokens import Lexicon, Token, span_of

_PLACE = re.compile(
    r"[0-9０-９一二三四五]{1,2}(?:番目|つ目|本目|個目|日目|番)(?=[のでにをがは])|[A-CＡ-Ｃ]案|案[A-CＡ-Ｃ1-5]|前者|後者|最初の(?:案|例|もの|やつ)|最後の(?:案|例|もの|やつ|候補|一文|段落)"
)
#: "What about ...?", "is that so?", "not like that": these go on from an earlier turn.
_FOLLOW_UP = re.compile(
    r"[^。、]{1,30}(?:の場合|なら|で)はどう|本当ですか|その後|当時、|へえ、|あと[一二三1-9]つ|二つの違い|もっと|もう少し|(?:では、|じゃあ).{1,12}[はと][？?]|なるほど[。、]|(?:どちら|どっち)(?:の(?:ほう|方)|が)|そうじゃな|そうではな|他に[はも]|ほかに[はも]"
)
#: This far into a message, a pointing word has its antecedent in the message.
_SELF_CONTAINED = 60
_POINTING = frozenset((*Lexicon.promise, *Lexicon.pronoun, *Lexicon.determiner, *Lexicon.earlier))
_RISKY = frozenset((*Lexicon.destroy, *Lexicon.pay))
_STOPS = "。？?！!"


def read_references(tokens: list[Token], sheet: Sheet) -> None:
    risky = not _RISKY.isdisjoint(token.word for token in tokens)
    for at, token in enumerate(tokens[:_SELF_CONTAINED]):
        if token.word not in _POINTING:
            continue
        is_at_hand = sheet.material and token.word not in ("同じ", "先ほど", "さっき")
        if is_at_hand or sheet.has_gap("referent", "material"):
            continue
        if token.word in Lexicon.promise:
            _read_promise(tokens, at, sheet)
        elif token.word in Lexicon.pronoun or token.word in Lexicon.determiner:
            _read_demonstrative(tokens, at, sheet, risky)
        elif token.word in Lexicon.earlier:
            _read_earlier(tokens, at, sheet)
    _read_place(tokens, sheet)
    if (follow_up := _FOLLOW_UP.match(sheet.text, 0, 60)) and not sheet.has_gap("referent"):
        settle(sheet, follow_up.span(), sheet.history.latest)


def _phrase(tokens: list[Token], at: int) -> list[Token]:
    """The word at `at`, with the noun that it leads to."""
    after = tokens[at + 1 : at + 3]
    if after and after[0].word == "の" and len(after) > 1 and after[1].is_noun:
        return tokens[at : at + 3]
    return tokens[at : at + 1 + bool(after and after[0].is_noun)]


def _read_promise(tokens: list[Token], at: int, sheet: Sheet) -> None:
    word, phrase = tokens[at].word, _phrase(tokens, at)
    follows_amount = (
        at > 0 and tokens[at - 1].script != "mark" and tokens[at - 1].word not in Lexicon.particle
    )
    if word in ("以下", "下の") and follows_amount:
        return
    if word in ("次の", "下の") and not phrase[-1].word.endswith(tuple(Lexicon.material)):
        return
    later = [t for t in tokens[at:] if t.word in _STOPS]
    is_spelled_out = (
        any(t.word == "は" for t in tokens[at : at + 4]) and tokens[-1].script == "latin"
    )
    if (
        len(later) > 1 or is_spelled_out
    ) and word != "添付":  # The material runs on in the same line.
        return
    settle_material(sheet, span_of(phrase), sheet.history.handed_in)


def _read_demonstrative(tokens: list[Token], at: int, sheet: Sheet, risky: bool) -> None:
    word, phrase = tokens[at].word, _phrase(tokens, at)
    noun = phrase[-1].word if len(phrase) > 1 else ""
    if word == "この" and noun in Lexicon.time:
        return
    nouns = [token for token in tokens[:at] if token.is_noun]
    is_set_up = any(token.word in _STOPS or token.word == "、" for token in tokens[:at])
    if (
        nouns
        and not word.startswith("あ")
        and (is_set_up or word.startswith(("その", "彼")) or any(t.word == noun for t in nouns))
    ):
        sheet.note("referent.in_message", span_of(phrase))
    elif word.startswith("こ") and sheet.ends_open:
        settle_material(sheet, span_of(phrase), sheet.history.handed_in)
    else:
        needs_one = risky and "ら" not in word and "全部" not in sheet.text
        settle(sheet, span_of(phrase), _turn_with(sheet, noun), needs_one=needs_one)


def _read_earlier(tokens: list[Token], at: int, sheet: Sheet) -> None:
    word, phrase = tokens[at].word, _phrase(tokens, at)
    before = tokens[:at]
    is_set_up = (
        any(t.word in _STOPS for t in before)
        and any(t.is_noun for t in before)
        and word not in ("先日の", "例の")
    )
    is_relative = word in ("前の", "上の", "元の", "同じ", "同様", "続き", "残りの") and any(
        t.is_noun and t.script != "latin" for t in before[-2 if word != "同じ" else 0 :]
    )
    if is_set_up or is_relative:
        return
    history = sheet.history
    turn = (
        None
        if word in ("例の", "いつもの") and not history.material
        else _turn_with(sheet, phrase[-1].word)
    )
    settle(sheet, span_of(phrase), turn)


def _read_place(tokens: list[Token], sheet: Sheet) -> None:
    match = _PLACE.search(sheet.text, 0, 40)
    if (
        match
        and not sheet.material
        and not any(t.is_noun for t in tokens if t.end <= match.start())
    ):
        place = options.ordinal(re.sub("[本日]目", "番目", match[0]), "ja")
        if place is not None:
            settle_place(sheet, match.span(), place, in_prose=sheet.history.material)


def _turn_with(sheet: Sheet, noun: str) -> Turn | None:
    history = sheet.history
    if noun in Lexicon.material and noun not in ("質問", "問題", "内容", "文", "文章"):
        return history.mention(noun) or history.material or history.workspace
    return history.latest
