"""Slow periodic work runs beside the tasks, and holds up neither them nor other work."""

import threading

from leagues import tasks
from leagues.utils import jobs

release, hung, quick = threading.Event(), [], threading.Semaphore(0)


def hanging_job():
    hung.append(threading.current_thread())
    release.wait(60)


def quick_job():
    quick.release()


def test_a_job_that_hangs_is_not_waited_for_and_not_started_twice(settings):
    settings.BACKGROUND_JOBS = [f"{__name__}.hanging_job", f"{__name__}.quick_job"]
    try:
        tasks.start_jobs()
        assert quick.acquire(timeout=60)
        tasks.start_jobs()
        first = jobs.start(settings.BACKGROUND_JOBS[0], hanging_job)
        assert first.is_alive()
    finally:
        release.set()
    first.join()
    assert hung == [first]


def test_a_job_that_fails_is_logged_and_runs_again(caplog):
    for _sweep in range(2):
        jobs.start("failing", lambda: 1 / 0).join()
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError] * 2
