"""How smoothly cards fly, and how soon a tapped card responds, with the CPU slowed six times."""

from statistics import median

from tests.browser.helpers import NEXT_STEP, SETTLE_MS, Browsers

SLOWDOWN = 6
PLAYS = 15
LONG_FRAME_MS = 50
# Keeps the length of each frame in which a card is in flight, and each tap's wait for one.
WATCH = """() => {
    Object.assign(window, {frames_ms: [], frames_to_respond: []});
    let before, tapped;
    const flying = () => document.querySelector("#effects .card");
    addEventListener("click", (event) => {
        if (event.target.closest("button[name=move]")) tapped = 0;
    }, true);
    requestAnimationFrame(function frame(now) {
        if (before) frames_ms.push(now - before);
        before = flying() && now;
        if (tapped !== undefined) tapped += 1;
        if (tapped && before) {
            frames_to_respond.push(tapped);
            tapped = undefined;
        }
        requestAnimationFrame(frame);
    });
}"""


def measure(browser, server, slowdown):
    code, cookie = server.deal("Ana", 1, 1, 1, seed="07" * 32)
    with Browsers(browser, server.url) as browsers:
        page = browsers.visit(f"/t/{code}/", animated=True, cookies={"guest": cookie})
        page.context.new_cdp_session(page).send(
            "Emulation.setCPUThrottlingRate", {"rate": slowdown}
        )
        page.evaluate(WATCH)
        for _ in range(PLAYS):
            step = page.wait_for_function(NEXT_STEP, polling=250, timeout=60_000).json_value()
            page.wait_for_timeout(2 * SETTLE_MS)
            if step == "sheet":
                page.keyboard.press("Enter")
            elif step == "play":
                page.click(".pick")
                if page.locator("[open] .ways").count():
                    page.wait_for_timeout(SETTLE_MS)
                    page.click("[open] .ways button")
        frames, responses = page.evaluate("[frames_ms, frames_to_respond]")
    long = sum(each > LONG_FRAME_MS + 1 for each in frames)
    return (
        f"CPU slowed {slowdown} times: {long} of {len(frames)} frames with a card in flight took "
        f"over {LONG_FRAME_MS} ms ({long / len(frames):.1%}); median {median(frames):.0f} ms, "
        f"longest {max(frames):.0f} ms. A tapped card moved in frame {max(responses)} at the latest"
    )
