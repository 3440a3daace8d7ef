import asyncio

from web.attempts.loans import Loans


async def test_one_loan_always_runs_and_the_rest_wait_in_order_for_room():
    free, inside = 0, asyncio.Queue()
    loans = Loans(lambda: free - loans.counted)

    async def borrow(name):
        async with loans.place():
            inside.put_nowait((name, len(loans.ids)))
            await asyncio.Future()

    tasks = [asyncio.create_task(borrow(name)) for name in "abc"]
    assert await inside.get() == ("a", 1)
    assert inside.empty()
    free = 1
    assert await inside.get() == ("b", 2)
    tasks[0].cancel()
    assert await inside.get() == ("c", 2)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert not loans.ids
