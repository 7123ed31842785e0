"""Phones in Chromium, and the fingers on them."""

from contextlib import contextmanager

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def open_phone(browser, link, faults, width=360, height=740, locale="en-GB"):
    """In a context of its own. What breaks the page's policy or its script goes into `faults`."""
    viewport = {"width": width, "height": height}
    page = browser.new_page(viewport=viewport, locale=locale, has_touch=True)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: sent.headers.get("referer") and faults.append(sent))
    page.goto(link)
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def calm(page):
    """Waits until every button would take a tap."""
    expect(page.locator("[aria-busy], [aria-disabled]")).to_have_count(0)


def aim(control):
    """Where a finger would go, once the control is in view and takes a tap."""
    control.click(trial=True)
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def stopped_clock(page):
    """The page's time passes only by `run_for`, however slow this machine is."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
    yield page.clock
    page.clock.resume()


def in_view(page, text):
    """Whether the dock shows those words, wherever the page is scrolled to."""
    expect(page.locator(".dock").get_by_text(text).first).to_be_in_viewport(ratio=0.9)


def broken_words(page):
    """Those that are split over two lines, but for a link's."""
    return page.evaluate(r"""() => {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const broken = [];
      for (let node; (node = walker.nextNode()); ) {
        const within = node.parentElement;
        if (!within.checkVisibility() || within.matches(".unseen")) continue;
        for (const { 0: word, index } of node.data.replace(/^http.*/, "").matchAll(/\p{L}+/gu)) {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          const lines = new Set([...range.getClientRects()].map((line) => line.top));
          if (lines.size > 1) broken.push(word);
        }
      }
      return broken;
    }""")
