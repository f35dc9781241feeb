"""Should an AI agent act, or ask first? A deterministic rule engine that shows its reasons."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import AmbiguityLabError, InputError
from .reading.actions import Action, Parameter
from .reading.rules import Rules
from .resolution.analysis import Analysis
from .resolution.analyze import analyze
from .resolution.learning import learn

__all__ = [
    "Action",
    "AmbiguityLabError",
    "Analysis",
    "CallDecision",
    "Decision",
    "Gate",
    "GateClient",
    "InputError",
    "IntentSpec",
    "LLMScorer",
    "MemoryStore",
    "Observation",
    "Parameter",
    "Policy",
    "RedisStore",
    "Rules",
    "SQLiteStore",
    "ServiceError",
    "Session",
    "Store",
    "StoreError",
    "analyze",
    "learn",
    "wrap_openai",
]

if TYPE_CHECKING:
    from .gate.call_decision import CallDecision
    from .gate.decision import Decision
    from .gate.gate import Gate
    from .gate.intent import IntentSpec
    from .gate.llm import LLMScorer
    from .gate.policy import Policy
    from .gate.record import Observation
    from .gate.stores.memory import MemoryStore
    from .gate.stores.redis import RedisStore
    from .gate.stores.sqlite import SQLiteStore
    from .gate.stores.store import Session, Store, StoreError
    from .integrations.client import GateClient
    from .integrations.connection import ServiceError
    from .integrations.openai import wrap_openai
else:
    # The gate loads on first use, so that the page and `analyze` start without it.
    _GATE_MODULES = {
        "wrap_openai": "integrations.openai",
        "CallDecision": "gate.call_decision",
        "Decision": "gate.decision",
        "Gate": "gate.gate",
        "GateClient": "integrations.client",
        "IntentSpec": "gate.intent",
        "LLMScorer": "gate.llm",
        "MemoryStore": "gate.stores.memory",
        "Observation": "gate.record",
        "Policy": "gate.policy",
        "RedisStore": "gate.stores.redis",
        "SQLiteStore": "gate.stores.sqlite",
        "ServiceError": "integrations.connection",
        "Session": "gate.stores.store",
        "Store": "gate.stores.store",
        "StoreError": "gate.stores.store",
    }

    def __getattr__(name):
        if name not in _GATE_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_GATE_MODULES[name]}", __name__), name)

    def __dir__():
        return sorted({*globals(), *__all__})
