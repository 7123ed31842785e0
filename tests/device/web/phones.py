"""Phones in Chromium, and the fingers on them."""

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
