"""What the server measures about itself."""

from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector

_SECONDS = (0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 180)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.sandboxes = Gauge(
            "planlab_sandboxes", "Sandboxes that are queued, starting or ready.", registry=registry
        )
        self.sandbox_limit = Gauge(
            "planlab_sandbox_limit", "How many sandboxes may run at once.", registry=registry
        )
        self.pool_ready = Gauge(
            "planlab_pool_ready", "Spares that are ready for a visitor.", registry=registry
        )
        self.queued = Gauge(
            "planlab_queued", "Starts or checks that wait their turn.", ["queue"], registry=registry
        )
        self.starts = Histogram(
            "planlab_start_seconds",
            "From a request for a sandbox until its attempt is ready.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.checks = Histogram(
            "planlab_check_seconds",
            "From the call for a check until its verdict.",
            ["verdict"],
            buckets=_SECONDS,
            registry=registry,
        )
