import asyncio

from skidpad.models.retries import Limiter


async def throttled_at(active):
    limiter = Limiter()
    for ticket in [await limiter.acquire() for _ in range(active)]:
        limiter.throttled(ticket)
        limiter.release()
    return limiter


async def queue(limiter, count):
    tasks = [asyncio.create_task(limiter.acquire()) for _ in range(count)]
    await asyncio.sleep(0)
    return tasks


async def test_a_burst_of_throttling_halves_the_limit_once():
    limiter = await throttled_at(40)
    tasks = await queue(limiter, 21)

    assert [task.done() for task in tasks] == [True] * 20 + [False]
    limiter.release()
    await tasks[-1]


async def test_the_limit_never_falls_below_one():
    limiter = await throttled_at(8)
    for _ in range(10):
        limiter.throttled(await limiter.acquire())
        limiter.release()

    assert limiter.limit == 1


async def test_the_limit_grows_by_about_one_for_each_round_of_successes():
    limiter = await throttled_at(20)
    for _ in range(11):
        await limiter.acquire()
        limiter.succeeded()
        limiter.release()

    assert int(limiter.limit) == 11


async def test_cancelled_requests_take_no_slot_with_them():
    limiter = await throttled_at(2)
    _, while_waiting, just_granted, last = await queue(limiter, 4)
    while_waiting.cancel()
    limiter.release()
    just_granted.cancel()
    for _ in range(5):
        await asyncio.sleep(0)

    assert just_granted.cancelled()
    assert last.done()
