"""Marks that a program left in a message: unfilled placeholders and signs of truncation."""

import re

from .layout import Span
from .sheet import Sheet

_PLACEHOLDER = re.compile(
    r"\{\{[^{}\n]{0,60}\}\}|\$\{[\w. -]{1,60}\}|(?<![\w\\^}])\{[^\W\d][\w. ]{1,40}\}|%\(\w+\)s"
    r"|(?<!\S)%[sd]\b|%[A-Z_]{3,40}%|\[object Object\]|<<?[A-Z][A-Z_ -]{2,40}>>?|\b__[A-Z_]{3,40}__"
    r"|(?<!\w)<[a-z]+(?:[_ -][a-z]+){1,4}>|(?<!\w)<(?:name|date|email|recipient|topic|amount|id|city)>"
    r"|(?<![\w\]])\[(?:[A-Z][A-Z_ /-]{2,40}|[A-Z][a-z]+(?: [A-Z][a-z]+){1,3}|(?i:insert|your|enter|add|paste|describe|specify|fill)\b[^\[\]\n]{0,60}"
    r"|(?i:[\w ]{0,20}(?:name|date|here|address|number|topic|amount|city|email|id)))\](?!\()"
    r"|\b(?:YOUR|INSERT)_[A-Z_]{2,40}|\b[A-Z_]{2,40}_HERE\b|(?<!\S)_{3,20}(?!\w)|[○〇◯]{2}|××|△△|〔[^〔〕]{1,12}〕"
    r"|\$[A-Z][A-Z_]{2,40}\b|\bTODO_\w{1,40}|\b[Xx]{4,20}\b|(?i:\((?:insert|replace with|fill in)[^()]{0,40}\))"
    r"|[【\[（<＜][^【】\[\]（）<>\n]{0,12}(?:を入力|を挿入|を記入|ここに|名)[^【】\[\]（）<>\n]{0,8}[】\]）>＞]"
)
#: A quick look for anything that a placeholder could begin with.
_PLACEHOLDER_MARKS = re.compile(
    r"[{%<\[○〇◯×△【（＜〔]|\$[A-Z]|_[_A-Z]|XXXX|xxxx|\((?i:ins|rep|fil)"
)
_SHELL_VARIABLES = ("$HOME", "$PATH", "$USER", "$PWD", "$SHELL", "${HOME}")
#: "Include [host name]" and "replace every {city}" mean the marks themselves.
_ASKED_FOR = re.compile(r"(?i)\b(?:include|use|replace|every|each) $")
_TRUNCATED = re.compile(
    r"(?i:[\[(<](?:[\w .]{0,20} )?(?:truncated|cut off|clipped)[\w .]{0,30}[\])>]|[（\[]以下省略[）\]])\W{0,5}$"
)


def check_placeholders(sheet: Sheet, prose: list[Span]) -> None:
    """Flag placeholders in the prose, and one that stands where the material should be."""
    text = sheet.text
    if not _PLACEHOLDER_MARKS.search(text):
        return
    found = [m for span in prose for m in _PLACEHOLDER.finditer(text, *span)]
    found = [m for m in found[:50] if text[m.start() - 1 : m.start()] != "`"]
    found += filter(None, (_PLACEHOLDER.fullmatch(text, *span) for span in sheet.material))
    for match in found:
        is_asked_for = _ASKED_FOR.search(text, max(0, match.start() - 12), match.start())
        if is_asked_for or match[0] in _SHELL_VARIABLES:
            continue
        sheet.ask("text.placeholder", match.span(), "placeholder", "placeholder")


def check_truncation_mark(sheet: Sheet) -> bool:
    """Flag a message that ends in a note such as "[truncated]", and say whether it does."""
    if not sheet.text[-12:].rstrip(" .…\n").endswith(("]", ")", ">", "）")):
        return False
    match = _TRUNCATED.search(sheet.text, max(0, len(sheet.text) - 80))
    if match and "\n" not in sheet.text.strip():
        sheet.ask("text.cut_off", match.span(), "rest_of_message", "cut_off")
        return True
    return False
