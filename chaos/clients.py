"""Coaches who file and confirm over HTTP, and send a request again until it is answered."""

import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import requests

from chaos.cast import Job
from chaos.reports import Json, make_up
from rig.servers import PATIENCE
from warbands.plugin import MORDHEIM

REWRITES = 5
RETRY_SECONDS = 0.3
CUT_OFF, REFUSED = "cut off", "refused"


class Unexpected(Exception):
    pass


def session() -> requests.Session:
    opened = requests.Session()
    opened.trust_env = False  # No proxy stands before loopback.
    return opened


class Clients:
    """`acknowledged` holds the matches whose confirmation got a 200, and `answers` counts every answer."""

    def __init__(self, url: str, count: int) -> None:
        self.url = url
        self.acknowledged: list[Job] = []
        self.answers: Counter[int | str] = Counter()
        self.busy = self.most_busy = 0
        self._threads, self._lock = ThreadPoolExecutor(count), threading.Lock()
        self._closed = threading.Event()

    def close(self) -> None:
        self._closed.set()
        self._threads.shutdown(cancel_futures=True)

    def begin(self, jobs: Sequence[Job]) -> list[Future[None]]:
        return [self._threads.submit(self._work, job) for job in jobs]

    def _work(self, job: Job) -> None:
        with self._lock:
            self.busy += 1
            self.most_busy = max(self.most_busy, self.busy)
        try:
            self.play(job)
        finally:
            with self._lock:
                self.busy -= 1

    def play(self, job: Job) -> None:
        self.file(job)
        self._ask(f"{job.api}/confirm", job.opponent, {"revision": 1, "accept_losses": True})
        self.acknowledged.append(job)

    def file(self, job: Job) -> None:
        """An earlier match may settle meanwhile and injure someone whom the report names. It is then written again."""
        for _ in range(REWRITES):
            if job.game == MORDHEIM:
                draft = self._ask(f"{job.api}/old-wounds", job.filer, {})
            else:
                draft = self._ask(f"{job.api}/draft", job.filer, None)
            answer = self._ask(f"{job.api}/report", job.filer, make_up(job, draft.json()), tolerated=422)
            if answer.ok:
                return
        raise Unexpected(f"{job.api}/report: {answer.text}")

    def _ask(self, path: str, token: str, body: Json | None, tolerated: int = 200) -> requests.Response:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            answer = self._send(path, token, body)
            if answer is not None and answer.status_code < 500:
                if not answer.ok and answer.status_code != tolerated:
                    raise Unexpected(f"{path}: {answer.status_code} {answer.text}")
                return answer
            if self._closed.wait(RETRY_SECONDS):
                break
        raise Unexpected(f"{path} was never answered.")

    def _send(self, path: str, token: str, body: Json | None) -> requests.Response | None:
        method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {token}"}
        answer, outcome = None, ""
        try:
            with session() as http:
                answer = http.request(method, self.url + path, json=body, headers=headers, timeout=PATIENCE)
        except requests.RequestException as error:
            outcome = REFUSED if "Connection refused" in str(error) else CUT_OFF
        with self._lock:
            self.answers[outcome if answer is None else answer.status_code] += 1
        return answer
