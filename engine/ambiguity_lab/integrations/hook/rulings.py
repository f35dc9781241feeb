"""What a message asks for and forbids, as far as one kind of step goes."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import dropwhile, pairwise
from typing import NamedTuple

from ...reading.calls.vocabulary import sense, stem
from ...reading.values import fold
from ...reading.wordlists import read_wordlists
from .catalogue import Kind
from .targets import as_name, is_plain

WORDS = read_wordlists("en/hook.txt")

_CHARACTERS_READ = 20_000
_OPENING = 80
_LONGEST_PHRASE = 3
_LONGEST_BRIDGE = 5
_TOKEN = re.compile(r"""`[^`\s]+`|[^\s"`<>|,;:()=\\“”—]+|[,;:\n—]""")
_GENERAL = {sense(word) for word in WORDS["general"]} | {""}
#: These part two words: "force-push", "--hard".
_HYPHENATED = re.compile(r"-*(force|hard|clean|tear|roll)(?:-([a-z-]+))?")


class Token(NamedTuple):
    word: str
    #: It is written as a name, and cannot be taken for prose.
    marked: bool
    sentence: int


@dataclass
class Ruling:
    """A verb of the step, or a word for keeping, with what it is said of."""

    forbids: bool
    #: The sentence that it stands in.
    said: str
    #: Its word is one of the step's own, and not one for keeping or touching.
    is_verb: bool = True
    names: list[str] = field(default_factory=list)
    #: The senses of its plain words, but for those that fit any target.
    senses: list[str] = field(default_factory=list)
    #: Its object is a pronoun, or absent, and so what was just spoken of.
    points: bool = True
    #: Its names are those that came before it, and there may be more further back.
    looks_back: bool = False

    @property
    def is_general(self) -> bool:
        return not self.names and not self.senses


def read_rulings(folded: str, original: str, kind: Kind) -> list[Ruling]:
    tokens, sentences = _tokens(folded[:_CHARACTERS_READ], original)
    cues = _cues(tuple(kind.asked_by), tuple(kind.barred_by))
    stems = [stem(token.word) if not token.marked else "" for token in tokens]
    found = dict(_find(stems, cues))
    rulings: list[Ruling] = []
    for at, (role, end) in found.items():
        said, negated = sentences[tokens[at].sentence], _is_forbidden(tokens, at, found)
        is_attribute = _is_attribute(tokens, at, end) and end not in found
        if is_attribute or only_wonders(" ".join(_before(tokens, at, 7))):
            continue
        if role == "staying":
            rulings += [] if negated else [_read_subject(Ruling(True, said, False), tokens, at)]
            continue
        if role == "excepting":
            if not rulings or rulings[-1].said != said or _leads_to_verb(tokens, end, found):
                continue
            ruling = Ruling(not rulings[-1].forbids, said, is_verb=False)
        elif role == "asking" or negated != (role == "keeping"):
            is_verb = role == "asking" or tokens[at].word in WORDS["pushing"]
            ruling = Ruling(negated or role == "keeping", said, is_verb)
        else:
            continue
        _read_object(ruling, tokens, end, found)
        if ruling.points and role != "excepting" and not (rulings and rulings[-1].said == said):
            _read_antecedent(ruling, tokens, at)
        elif ruling.points and rulings[-1].forbids == ruling.forbids:
            ruling.names, ruling.senses = rulings[-1].names, rulings[-1].senses
        rulings.append(ruling)
    return rulings


def words_of(folded: str) -> set[str]:
    """The senses of the plain words in a text: not of those inside a file's name."""
    tokens, _ = _tokens(folded[:_CHARACTERS_READ], folded)
    return {sense(token.word) for token in tokens if not token.marked}


def names_in(folded: str) -> list[str]:
    tokens, _ = _tokens(folded[:_CHARACTERS_READ], folded)
    return [token.word for token in tokens if token.marked and not token.word.isdigit()]


def calls_off(folded: str) -> bool:
    """Whether a clause is a bare no to what was asked: "wait, actually don't, we need it"."""
    for clause in re.split(r"[,.;!—\n]| - ", folded[:_OPENING]):
        words = dropwhile(WORDS["addressing"].__contains__, clause.split())
        if " ".join(words) in WORDS["cancelling"]:
            return True
    return False


def only_wonders(lead: str) -> bool:
    """Whether a step that follows `lead` is only talked about, as after "how would I"."""
    clause = re.split(r"[,;—.?!\n]|\b(?:and|then)\b", lead)[-1]
    return any(" ".join(pair) in WORDS["wondering"] for pair in pairwise(clause.split()))


def senses_in(name: str) -> list[str]:
    """The senses of the words that a name is made of."""
    return [found for found in map(sense, re.findall(r"[^\W_]+", fold(name))) if found]


def _tokens(folded: str, original: str) -> tuple[list[Token], list[str]]:
    tokens: list[Token] = []
    sentences: list[str] = []
    start = 0
    for found in _TOKEN.finditer(folded):
        written = found[0]
        name = as_name(written.strip("`'*") if written[:2] == "**" else written.strip("`'"))
        if parts := _HYPHENATED.fullmatch("force" if name == "-f" else name):
            tokens += [Token(part, False, len(sentences)) for part in parts.groups() if part]
        elif name:
            plain = is_plain(name.replace("'", "")) and written[0] != "`" and "/" not in written
            marked = not plain and any(map(str.isalnum, name))
            tokens.append(Token(name, marked, len(sentences)))
        # After a colon, the lines of a list belong to the sentence that leads to them.
        listed = written == "\n" and re.match(r"\s*(?:[-*•]|\d+[.)])\s", folded[found.end() :][:9])
        if written[-1] in ".!?" or (written == "\n" and not listed):
            sentences.append(original[start : found.end()].strip())
            start = found.end()
    return tokens, [*sentences, original[start : len(folded)].strip()]


@cache
def _cues(asking: tuple[str, ...], barring: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    roles = {name: (name,) for name in ("excepting", "keeping", "staying")}
    return {
        tuple(map(stem, phrase.split())): role
        for role, classes in {**roles, "barring": barring, "asking": asking}.items()
        for name in classes
        for phrase in WORDS[name]
    }


def _find(stems: list[str], cues: dict[tuple[str, ...], str]) -> list[tuple[int, tuple[str, int]]]:
    """Where each cue starts, with its role and its end."""
    found: list[tuple[int, tuple[str, int]]] = []
    for at in range(len(stems)):
        if not found or at >= found[-1][1][1]:
            ends = range(min(at + _LONGEST_PHRASE, len(stems)), at, -1)
            matches = ((cues.get(tuple(stems[at:end]), ""), end) for end in ends)
            found += [(at, match) for match in matches if match[0]][:1]
    return found


def _is_forbidden(tokens: list[Token], at: int, cues: dict[int, tuple[str, int]]) -> bool:
    """Whether the verb at `at` is forbidden: "don't delete", "never edit or delete"."""
    words = _before(tokens, at, 12)
    following = [t.word for t in tokens[at : at + 6] if t.sentence == tokens[at].sentence]
    if "myself" in following and words[-1:] in (["i'll"], ["will"], ["me"]):
        return True
    for back in range(1, min(len(words), _LONGEST_BRIDGE + 1) + 1):
        word, before = words[-back], words[-back - 1 : -back] or [","]
        if word in WORDS["forbidding"] or f"{before[0]} {word}" in WORDS["forbidding"]:
            reports = word in ("don't", "dont") and is_plain(before[0])
            denies = word == "not" and before[0] in ("does", "did", "is", "was", "will", "can")
            return not denies and not (reports and before[0] not in WORDS["addressing"])
        if word == "before":
            return not WORDS["consulting"].keys().isdisjoint(words[:-back][-3:])
        listed = back > 1 and words[1 - back] == "or"
        if not (word in WORDS["bridging"] or listed or at - back in cues):
            return False
    return False


def _before(tokens: list[Token], at: int, most: int) -> list[str]:
    """The words of its sentence that come before `at`."""
    return [t.word for t in tokens[max(0, at - most) : at] if t.sentence == tokens[at].sentence]


def _is_attribute(tokens: list[Token], at: int, end: int) -> bool:
    """As in "fix the deploy script" and "a password reset page", not "run the deploy script"."""
    before = _before(tokens, at, 4)
    after = (
        tokens[end] if end < len(tokens) and tokens[end].sentence == tokens[at].sentence else None
    )
    if not after or after.marked or not after.word.isalpha() or sense(after.word) in _GENERAL:
        return False
    phrase = before[-2:] if before and before[-1].isalpha() and sense(before[-1]) else before[-1:]
    is_noun = not WORDS["determining"].keys().isdisjoint(phrase)
    return is_noun and WORDS["performing"].keys().isdisjoint(before)


def _leads_to_verb(tokens: list[Token], at: int, cues: dict[int, tuple[str, int]]) -> bool:
    while at < len(tokens) and at not in cues and tokens[at].word in WORDS["bridging"]:
        at += 1
    return at in cues


def _read_object(
    ruling: Ruling, tokens: list[Token], start: int, cues: dict[int, tuple[str, int]]
) -> None:
    for at in range(start, len(tokens)):
        word, marked, sentence = tokens[at]
        # "Delete the empty files": the second cue is no verb.
        is_cue = at in cues and tokens[at - 1].word not in WORDS["determining"]
        if sentence != tokens[start - 1].sentence or is_cue or word in WORDS["closing"]:
            break
        if word in WORDS["ending"] and not ruling.is_general:
            break
        if word in (",", ";", "—", "and") and not _goes_on(tokens, at + 1, ruling):
            break
        if marked:
            ruling.names.append(word)
        elif word in WORDS["pointing"]:
            continue
        elif word.isalpha() and sense(word) not in _GENERAL:
            ruling.senses.append(sense(word))
        if word in WORDS["everything"] or word in ("anything", "any") or not ruling.is_general:
            ruling.points = False


def _goes_on(tokens: list[Token], at: int, ruling: Ruling) -> bool:
    """Whether what follows a comma or "and" is another of the things, and not a new clause."""
    ahead = [token for token in tokens[at : at + 3] if token.sentence == tokens[at - 1].sentence]
    if not ahead or ruling.is_general:
        return False
    alone = len(ahead) == 1 or ahead[1].word in (",", "and", "or")
    return ahead[0].marked or alone or ahead[0].word in ("the", "my", "and", "or")


def _read_subject(ruling: Ruling, tokens: list[Token], at: int) -> Ruling:
    """What is to stay: "app.log must stay", "the backups are off limits"."""
    start = at
    while start and tokens[start - 1].sentence == tokens[at].sentence:
        if tokens[start - 1].word in (",", ";", "—", "but") and not tokens[start - 2].marked:
            break
        start -= 1
    clause = [token for token in tokens[start:at] if token.word not in WORDS["obliging"]]
    ruling.names = [token.word for token in clause if token.marked]
    if not ruling.names:
        ruling.senses = [sense(t.word) for t in clause if sense(t.word) not in _GENERAL]
    ruling.points = ruling.is_general
    if ruling.points:
        _read_antecedent(ruling, tokens, at)
    return ruling


def _read_antecedent(ruling: Ruling, tokens: list[Token], at: int) -> None:
    """As in "data/ is the only copy. Don't delete it"."""
    for sentence in (tokens[at].sentence, tokens[at].sentence - 1):
        before = [token for token in tokens[max(0, at - 40) : at] if token.sentence == sentence]
        if names := [token.word for token in before if token.marked]:
            ruling.names, ruling.points, ruling.looks_back = names, False, True
            return
