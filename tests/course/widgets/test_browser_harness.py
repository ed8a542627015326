import asyncio

from support.lab import leaves_loopback


def test_the_harness_tells_loopback_from_elsewhere():
    assert not any(map(leaves_loopback, ["http://127.0.0.1:1/lab", "ws://localhost:1/", "data:,x", "blob:x"]))
    assert all(map(leaves_loopback, ["https://fonts.invalid/a.css", "http://127.0.0.1.invalid/"]))


def test_browser_tests_leave_asyncio_usable():
    assert asyncio.run(asyncio.sleep(0, "done")) == "done"
