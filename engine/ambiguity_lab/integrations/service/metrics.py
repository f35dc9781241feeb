"""Prometheus metrics. Every label comes from a fixed set, so none holds a user's text or a name."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from ...gate.backlog import Backlog

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics:
    def __init__(self, backlog: Backlog | None) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.registry.register(_BacklogCollector(backlog))
        shared: dict[str, Any] = {"namespace": "ambiguity_lab", "registry": self.registry}
        requests = Histogram(
            "request_seconds",
            "Requests under /v1.",
            ("route", "status"),
            buckets=_BUCKETS,
            **shared,
        )
        labels = ("route", "mode", "action", "would_have", "reason")
        decisions = Counter("decisions", "Decisions made.", labels, **shared)
        fallbacks = Counter("scorer_fallbacks", "Checks with no model score.", ("cause",), **shared)
        # Looking a child up by its labels costs more than counting does.
        self._requests, self._decisions = cache(requests.labels), cache(decisions.labels)
        self._fallbacks = fallbacks

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests(route, status).observe(seconds)

    def count_decision(self, route: str, decision: dict[str, Any]) -> None:
        mode, action, reason = decision["mode"], decision["action"], decision["reason"]
        self._decisions(route, mode, action, decision["would_have"] or action, reason).inc()
        if "scorer" in decision and (cause := decision["scorer"]["fallback"]):
            self._fallbacks.labels(cause).inc()


class _BacklogCollector(Collector):
    def __init__(self, backlog: Backlog | None) -> None:
        self._backlog = backlog

    def collect(self) -> Iterator[Metric]:
        waiting, lost = (
            (0, 0) if self._backlog is None else (len(self._backlog), self._backlog.lost)
        )
        yield GaugeMetricFamily("ambiguity_lab_writes_waiting", "Waiting for the store.", waiting)
        yield CounterMetricFamily("ambiguity_lab_writes_lost", "Never reached the store.", lost)
