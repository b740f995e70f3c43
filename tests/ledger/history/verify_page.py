"""Drives examples/verify.html in Chromium."""

from base64 import b64encode

from tests.support import ROOT

SUBMIT = """async ([encoded, message]) => {
  const [input, box] = ["archive", "receipt"].map((id) => document.getElementById(id));
  const chosen = new DataTransfer();
  chosen.items.add(new File([Uint8Array.from(atob(encoded), (c) => c.charCodeAt())], "a.jsonl"));
  input.files = chosen.files;
  box.value = message;
  input.dispatchEvent(new Event("change"));
  while (!document.getElementById("progress").hidden) await new Promise((go) => setTimeout(go));
  return [...document.querySelectorAll("#result p")].map((line) => line.textContent);
}"""


def open_page(tabs, locale="en-GB"):
    """Open the page from the disk, at a phone's width and without `crypto.subtle`."""
    page = tabs.shared({"locale": locale, "viewport": {"width": 390, "height": 760}})
    page.add_init_script("delete Crypto.prototype.subtle")
    tabs.troubles.clear()
    tabs.address = (ROOT / "examples/verify.html").as_uri()
    page.goto(tabs.address)
    return page


def submit(page, archive, message=""):
    """Give the page an archive's bytes and a message, and return the sentences of its result."""
    return page.evaluate(SUBMIT, [b64encode(archive).decode(), message])
