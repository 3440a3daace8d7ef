"""The terminal's stream: size, reloads, lost connections, floods and queries."""

import json
import re
import signal

from playwright.async_api import expect

LOST = "Connection lost"


async def test_the_shell_follows_the_size_of_the_window(shell, page):
    async def size(label):
        await shell.type(f"echo {label}=$(stty size | tr ' ' x)")
        pattern = re.compile(rf"{label}=(\d+)x(\d+)")
        await shell.shows(pattern)
        return [int(each) for each in pattern.search("\n".join(await shell.rows())).groups()]

    rows, columns = await size("before")
    assert rows == len(await shell.rows())
    assert columns >= 80

    await page.set_viewport_size({"width": 1600, "height": 900})
    await expect(shell.screen.locator("> div")).not_to_have_count(rows)
    new_rows, new_columns = await size("after")
    assert new_rows == len(await shell.rows()) > rows
    assert new_columns > columns


async def test_a_reload_keeps_the_scrollback_and_the_running_command(shell, page):
    await shell.type("seq -f line-%g 50; read -p 'name? ' name; echo hello-$name")
    await shell.shows(re.compile(r"line-50\s*name\?"))

    await page.reload()
    await shell.connected()
    await shell.type("Ada")
    await shell.shows("hello-Ada")
    assert "line-1" not in await shell.rows()
    for _ in range(8):
        await page.keyboard.press("Shift+PageUp")
    await shell.shows(re.compile(r"line-1\s*line-2"))


async def test_it_reconnects_to_a_restarted_server_and_repeats_nothing(
    shell, page, server, tolerated
):
    tolerated.append("ERR_CONNECTION_|WebSocket connection")
    await shell.type("kept=yes; echo once-$((1+1))")
    await shell.shows("once-2")

    server.kill()
    await expect(page.locator(".alerts")).to_contain_text(LOST)
    await shell.type("echo typed-in-the-dark")
    server.start()
    await expect(page.locator(".alerts")).not_to_contain_text(LOST)

    await shell.type("echo kept-$kept")
    await shell.shows("kept-yes")
    assert (await shell.rows()).count("once-2") == 1
    await expect(shell.screen).not_to_contain_text("dark")


async def test_a_quiet_socket_is_pinged_and_a_dead_one_is_replaced(lab, page, server):
    await page.clock.install()
    async with page.expect_websocket(lambda socket: "/terminal" in socket.url) as opening:
        await lab.start(server.url, "shell")
    socket = await opening.value

    async with socket.expect_event("framesent", lambda frame: frame == '{"type":"ping"}'):
        await page.clock.fast_forward(21_000)

    server.process.send_signal(signal.SIGSTOP)
    try:
        await page.clock.fast_forward(60_000)
        await expect(page.locator(".alerts")).to_contain_text(LOST)
    finally:
        server.process.send_signal(signal.SIGCONT)
    await lab.prompt()
    await expect(page.locator(".alerts")).not_to_contain_text(LOST)


async def test_a_character_split_between_frames_is_drawn_whole(shell):
    await shell.type(r"printf 'ж\xd0'; sleep 0.2; printf '\xb6ж\n'")
    await shell.shows("жжж")


async def test_a_flood_is_paced_by_the_page_and_stops_at_ctrl_c(lab, page, server):
    received, backlog, deepest = 0, 0, 0

    def arrived(frame):
        nonlocal received, backlog, deepest
        if isinstance(frame, bytes):
            received += len(frame)
            backlog += len(frame)
            deepest = max(deepest, backlog)

    def sent(frame):
        nonlocal backlog
        if isinstance(frame, str):
            backlog -= json.loads(frame).get("bytes", 0)

    def watch(socket):
        socket.on("framereceived", arrived)
        socket.on("framesent", sent)

    page.on("websocket", watch)
    async with page.expect_websocket(lambda socket: "/terminal" in socket.url) as opening:
        await lab.start(server.url, "shell")
    async with (await opening.value).expect_event("framereceived", lambda _: received > 2**21):
        await lab.type("yes")
    await page.keyboard.press("Control+c")
    await lab.prompt()

    await lab.type("echo status-$?")
    await lab.shows("status-130")
    assert deepest <= 2**19


async def test_a_query_is_answered_once_and_not_again_when_it_is_replayed(shell, page):
    await shell.type(r"printf '\e[c\e]11;?\a\e[6n'; read -rsd R; echo answered-${#REPLY}; cat -v")
    await shell.shows(re.compile(r"answered-[1-9]\d"))

    await page.reload()
    await shell.connected()
    await shell.type("only-this")
    await shell.shows(re.compile(r"only-this.*only-this"))
    await expect(shell.screen).not_to_contain_text("^[")


async def test_exit_gives_a_new_shell_below_the_last_words_of_the_old(shell):
    await shell.type("old=yes; echo kept-$((2+3)) | tee note; exit")
    await expect(shell.toast).to_contain_text("The shell ended")
    await shell.prompt()
    await shell.type("echo old-${old:-no} $(cat note)")
    await shell.shows("old-no kept-5")
    assert (await shell.rows()).count("kept-5") == 1


async def test_a_paste_larger_than_a_frame_arrives_whole(shell):
    await shell.type("stty -echo; echo reading-$((1+1)); wc -c; stty echo")
    await shell.shows("reading-2")
    await shell.keys.evaluate(
        """(keys) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", `${"x".repeat(999)}\\n`.repeat(1100));
            keys.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }"""
    )
    await shell.page.keyboard.press("Control+d")
    await shell.shows("1100000")
