// Keeps a page up to date from the server's event stream, and warns when the stream is lost.

import { byId } from "./shared.js";
import { patch } from "./regions.js";

const SILENCE = 25_000; // two beats and a half
const PAUSE = 1000;
const NOT_SHARED = 409;

const probe = () => fetch(location.href, { method: "HEAD" }).catch(() => null);

/** Reloads the page once the GM has shared a campaign. */
export function waitForTable() {
  setInterval(async () => (await probe())?.ok && location.reload(), 2 * PAUSE);
}

/** Opens the event stream at this address, and opens it again whenever it is lost. */
export function follow(address) {
  let stream, timer;

  function expectWithin(delay, then) {
    clearTimeout(timer);
    timer = setTimeout(then, delay);
  }

  function open() {
    close();
    if (document.hidden) return; // a browser has only six connections to share among its tabs
    let isFirst = true;
    stream = new EventSource(address);
    expectWithin(PAUSE * 5, lost);
    stream.onmessage = ({ data }) => {
      patch(JSON.parse(data));
      byId("offline").hidden = true;
      document.body.classList.add("following");
      if (isFirst) document.dispatchEvent(new Event("caught-up"));
      isFirst = false;
      expectWithin(SILENCE, lost);
    };
    stream.addEventListener("beat", () => expectWithin(SILENCE, lost));
    stream.addEventListener("stale", () => location.reload());
    stream.onerror = lost;
  }

  function close() {
    clearTimeout(timer);
    stream?.close();
    document.body.classList.remove("following");
  }

  async function lost() {
    close();
    byId("offline").hidden = false;
    expectWithin(PAUSE, open);
    // A stream does not say why it was refused, and the page does.
    const page = await probe();
    if (page && !page.ok && page.status !== NOT_SHARED) location.reload();
  }

  // A phone that sleeps ends its stream with no error.
  document.addEventListener("visibilitychange", open);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  addEventListener("pagehide", close);
  addEventListener("online", open);
  addEventListener("offline", lost);
  open();
}
