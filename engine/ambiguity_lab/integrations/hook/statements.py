"""Find what statements in SQL, or for MongoDB or Redis, would delete."""

import re
from collections.abc import Iterator

_NAME = r"""[\w.$"`\[\]\0]+"""
_COMMENT_OR_STRING = re.compile(r"--\s[^\n]*|/\*.*?(?:\*/|\Z)|'((?:[^']|'')*)'", re.DOTALL)
_SQL = re.compile(
    rf"""(?:^|[;()])[ \t]*(?:
        drop\s+(?:table|database|schema|keyspace)\s+(?:if\s+exists\s+)?
      | truncate\s+(?:table\s+)?(?:only\s+)?
      | delete\s+from\s+(?:only\s+)?
      | update\s+(?={_NAME}\s+set\s(?![^;]{{0,2000}}\bwhere\b))
      | alter\s+table\s+{_NAME}\s+drop\s+column\s+(?:if\s+exists\s+)?
    )({_NAME}(?:\s*,\s*{_NAME})*)(?=([^;]{{0,2000}}))""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_CREATED = re.compile(rf"create\s+(?:temp\w*\s+)?(?:table|database)\s+(?!if\s)({_NAME})", re.I)
_ROWS = re.compile(r"id\s*(?:=\s*([^\s)]+)|in\s*\(([^()\s]+(?:,\s*[^()\s]+)*)\))", re.IGNORECASE)
_MONGO = re.compile(
    r"""\bdb\.(?:dropDatabase|(?:getCollection\(["'](\w+)["']\)|(\w+))\."""
    r"""(?:drop|deleteMany|deleteOne|remove))\("""
)
_REDIS = re.compile(r"^[ \t]*(?:flush(?:all|db)\b|(?:del|unlink)[ \t]+(.*))", re.I | re.M)


def deletions(text: str) -> Iterator[list[str]]:
    """For each statement that loses data, the tables, keys and ids that it names."""
    # A string cannot open a statement, but it can be an id.
    sql = _COMMENT_OR_STRING.sub(lambda m: re.sub(r"[^\w@.-]", "_", m[1] or "") or " ", text)
    created = {_plain(found[1]): found.start() for found in _CREATED.finditer(sql)}
    for found in _SQL.finditer(sql):
        names = [_plain(name) for name in found[1].split(",")]
        if names := [name for name in names if created.get(name, len(sql)) > found.start()]:
            rows = [row for ids in _ROWS.findall(found[2]) for row in "".join(ids).split(",")]
            yield names + [row.strip() for row in rows]
    for found in _MONGO.finditer(text):
        yield [name for name in found.groups() if name]
    for found in _REDIS.finditer(text):
        yield (found[1] or "").split()


def creations(text: str) -> list[str]:
    """The tables and databases that it makes. With `IF NOT EXISTS` they may be there already."""
    return [_plain(name) for name in _CREATED.findall(text)]


def _plain(name: str) -> str:
    """`public."Users"` as `Users`."""
    return name.rpartition(".")[2].strip().strip('"`[]')
