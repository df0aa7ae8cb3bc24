from tests.browser.helpers import play_on, ply, small_labels, small_targets

# The last is a laptop at 200% zoom.
SIZES = [
    (360, 640),
    (390, 844),
    (640, 360),
    (740, 340),
    (844, 390),
    (768, 1024),
    (1366, 768),
    (1920, 1080),
    (683, 384),
]
FULL = {
    "hand": "7o 5o Ao Ko 2o",
    "mesa": "Ab 2c 3e 4b 5b 6c 7e Jc Qe Kb",
    "last": "Kb",
    "scores": (38, 38),
    "rondas": (0, 1, 2, 3),
}
MISFITS = """() => {
    const parts = [...document.querySelectorAll(
        ".side, .tools .tool, .portrait, .who, .marks > *, .mesa, .caption p, #hand, .status p"
    )].filter((each) => each.checkVisibility());
    const box = (each) => each.getBoundingClientRect();
    const name = (each) => each.className || each.textContent;
    const found = [];
    const page = document.documentElement;
    if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) found.push("scrolls");
    for (const each of [...parts, ...document.querySelectorAll("#table .card")]) {
        const {left, top, right, bottom} = box(each);
        const spills = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        if (spills) found.push(name(each));
    }
    parts.forEach((one, index) => parts.slice(index + 1).forEach((other) => {
        const [a, b] = [box(one), box(other)];
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 1) found.push(`${name(one)} over ${name(other)}`);
    }));
    return found;
}"""
WATCH_SHIFTS = """window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((each) => (shift += each.value)))
    .observe({type: "layout-shift", buffered: true})"""


def test_the_fullest_table_fits_every_screen(sit):
    names = ["W" * 24, "María Fernanda Chiriboga", "M" * 24, "Juan Sebastián Villacrés"]
    page = sit(names, {"rigged": FULL, "clock": 120, "rules": "quito"}, locale="es")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(MISFITS) == [], (width, height)
        assert small_targets(page) + small_labels(page) == [], (width, height)
        assert page.locator(".mesa .card").first.bounding_box()["width"] >= 44, (width, height)


def test_a_cold_load_is_light_and_nothing_shifts(server, visit):
    code, cookie = server.deal("Ana", 1)
    responses = []

    def watch(page):
        page.add_init_script(WATCH_SHIFTS)
        page.on("response", lambda response: responses.append(response))

    # The French deck is the heaviest.
    cookies = {"guest": cookie, "prefs": "deck:french|pace:fast"}
    page = visit(f"/t/{code}/", cookies=cookies, prepare=watch, animated=True)
    page.wait_for_load_state("networkidle")
    sizes = [response.request.sizes() for response in responses]
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < 250_000
    static = [response for response in responses if "/static/" in response.url]
    assert all("immutable" in response.headers["cache-control"] for response in static)
    (deck,) = (response for response in static if "/cards/" in response.url)
    assert deck.headers["content-encoding"] in ("br", "gzip")

    play_on(page, until=lambda: ply(page) >= 6)
    assert page.evaluate("shift") < 0.05
