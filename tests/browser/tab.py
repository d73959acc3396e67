"""One visitor's browser tab."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

# The charts take the room that the rest of the page leaves, so they can move while its fonts and formulas load.
STILL_BOX = """async (node) => {
  await document.fonts.ready;
  const measure = () => JSON.stringify(node.getBoundingClientRect());
  for (let last; last !== measure(); ) {
    last = measure();
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 150));
  }
  return JSON.parse(measure());
}"""


class Tab:
    def __init__(self, context):
        self.page, self.faults = context.new_page(), []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("request", self._check_host)
        self.verdict = self.page.locator(".verdict").first
        self.iteration = self.page.get_by_label("Go to iteration")

    def _check_host(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "localhost":
            self.faults.append(request.url)

    def go(self, url):
        self.page.goto(url)
        self.page.wait_for_selector(".js-plotly-plot .main-svg, [data-testid=stFileUploader]", timeout=60_000)
        return self

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def expect_link(self, key, value):
        self.page.wait_for_function(
            "([key, value]) => new URLSearchParams(location.search).get(key) === value", arg=[key, value]
        )

    def slider(self, name):
        return self.page.get_by_role("slider", name=name)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def type_value(self, name, text):
        box = self.page.get_by_label(f"Type a value: {name}")
        box.fill(text)
        box.press("Enter")

    def select(self, label, option):
        box = self.page.get_by_role("combobox", name=label)
        box.scroll_into_view_if_needed()
        box.evaluate(STILL_BOX)  # a scroll closes the list
        box.click()
        self.page.get_by_role("option", name=option).click()

    def unfold(self, label="More options"):
        self.page.get_by_text(label).click()

    def area(self, chart=""):
        """The plotting area of a chart, or of the main one."""
        self.page.wait_for_function("!document.querySelector('.st-key-formulas:not(:has(.katex))')")
        return self.page.locator(f"{f'[data-chart={chart}]' if chart else '.charts'} .nsewdrag").first.evaluate(
            STILL_BOX
        )

    def plot(self, chart, expression):
        return self.page.locator(f"[data-chart={chart}] .js-plotly-plot").evaluate(f"(plot) => {expression}")

    def trace(self, chart, name, axis="y"):
        return self.plot(chart, f"[...plot.data.find((trace) => trace.meta === {name!r}).{axis}]")

    def wait_for_plot(self, chart, condition):
        plot = f"document.querySelector('[data-chart={chart}] .plot')"
        self.page.wait_for_function(f"() => {{ const plot = {plot}; return plot?.data && ({condition}); }}")

    def spot(self, chart, across, down):
        """The screen position at these shares of a chart's plotting area."""
        box = self.area(chart)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        self.page.mouse.up()

    def expect_verdict(self, text):
        expect(self.verdict).to_contain_text(text)

    def expect_settled(self):
        """Nothing more is being worked out, and every chart is drawn."""
        expect(self.verdict).to_have_attribute("data-waiting", "false")
        self.page.wait_for_function("[...document.querySelectorAll('.plot')].every((plot) => plot.data)")

    def open(self, name):
        """By the navigation."""
        self.page.get_by_role("link", name=name).first.click()
        expect(self.page).to_have_title(f"{name} · SGD Lab")

    def expect_value(self, name, text):
        expect(self.page.get_by_label(f"Type a value: {name}")).to_have_value(text)
