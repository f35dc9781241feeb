"""The file in which `chat` keeps what it learns."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from ..errors import InputError
from ..spec import DCRL
from .inputs import decode

_VERSION = 1


class PreferencesFile:
    """A file that is damaged, or comes from a newer version, is refused and left as it is."""

    def __init__(self) -> None:
        from platformdirs import user_config_path

        default = user_config_path("ambiguity-lab") / "preferences.json"
        self.path = Path(os.environ.get("AMBIGUITY_LAB_PREFERENCES") or default)

    def load(self) -> dict[str, str]:
        if not self.path.exists():
            return {}
        try:
            stored = json.loads(decode(self.path.read_bytes(), str(self.path)))
        except (ValueError, RecursionError):
            stored = None
        match stored:
            case {"version": int(version)} if version > _VERSION:
                raise InputError(f"{self.path} is from a newer Ambiguity Lab; upgrade to use it")
            case {"version": int(), "preferences": dict(values)} if all(
                name in DCRL["learnable"] and isinstance(value, str)
                for name, value in values.items()
            ):
                return {name: value.strip() for name, value in values.items() if value.strip()}
        raise InputError(f"{self.path} is not a preferences file; mend it or delete it")

    def remember(self, learned: Mapping[str, str]) -> dict[str, str]:
        """Add `learned` to the file, and return what was news."""
        known = self.load()
        news = {name: value for name, value in learned.items() if known.get(name) != value}
        if news:
            target = self.path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            partial = target.with_name(f".{target.name}.{os.getpid()}")
            stored = {"version": _VERSION, "preferences": known | news}
            partial.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
            partial.replace(target)
        return news

    def clear(self) -> None:
        self.load()
        self.path.resolve().unlink(missing_ok=True)
