"""Delivering tasks twice: each message to settle that enters Redis's queue is pushed there again."""

import json
import re
import threading
import uuid
from collections import Counter

import redis

from chaos.site import Site
from leagues.services.dispatch import SETTLE_TASK

QUEUE = "celery"
PUSH = f"LPUSH {QUEUE} "
ENDED = re.compile(rf"Task {re.escape(SETTLE_TASK)}\[([\w-]+)\] succeeded")


class Echo:
    def __init__(self, site: Site) -> None:
        self.site, self._closed = site, threading.Event()
        self._copied: set[str] = set()
        threading.Thread(target=self._listen, daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _listen(self) -> None:
        while not self._closed.wait(0.1):
            try:
                with self.site.broker() as broker, broker.monitor() as monitor:
                    for heard in monitor.listen():
                        if heard["command"].startswith(PUSH) and SETTLE_TASK in heard["command"]:
                            self._copy(broker, heard["command"].removeprefix(PUSH))
            except redis.RedisError:
                continue  # One of the other faults.

    def _copy(self, broker: redis.Redis, text: str) -> None:
        message = json.loads(text)
        if (task := message["headers"]["id"]) not in self._copied:
            self._copied.add(task)
            message["properties"]["delivery_tag"] = str(uuid.uuid4())
            broker.lpush(QUEUE, json.dumps(message))

    def ran_twice(self) -> int:
        """By the workers' own logs."""
        runs = Counter(task for worker in self.site.workers.values() for task in ENDED.findall(worker.output()))
        return sum(times > 1 for times in runs.values())
