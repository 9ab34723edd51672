// A browser keeps six connections to an address, and each page in sight holds one for its stream. With all six
// held, no command could be sent. So the pages agree that those used longest ago give theirs up.

import { $, on } from "./page.js";

const MOST_STREAMS = 5;

export function whenCrowdingChanges(tell) {
  // HTTP/2 and HTTP/3, which a proxy may speak, have no such limit.
  const protocol = performance.getEntriesByType("navigation")[0]?.nextHopProtocol;
  if (!window.BroadcastChannel || /^h[23]/.test(protocol)) return;

  const channel = new BroadcastChannel("sickbay-streams");
  const own = { id: Math.random(), usedAt: 0, streams: 0 };
  const others = new Map();
  let isCrowdedOut = false;

  function review() {
    const ahead = [...others.values()].filter(({ id, usedAt }) => (usedAt - own.usedAt || id - own.id) > 0);
    const wanted = ahead.reduce((sum, { streams }) => sum + streams, own.streams);
    if (!own.streams || isCrowdedOut === wanted > MOST_STREAMS) return;
    isCrowdedOut = !isCrowdedOut;
    tell(isCrowdedOut);
  }

  // A page need only know of those used since it was, and it has been listening for all that time.
  function claim() {
    own.streams = document.hidden ? 0 : $("#forecast") ? 2 : 1;
    own.usedAt = Date.now();
    channel.postMessage(own);
    review();
  }

  channel.onmessage = ({ data }) => {
    others.set(data.id, data);
    review();
  };
  for (const event of ["visibilitychange", "pointerdown", "keydown"]) on(event, claim, true);
  if ($("#panel")) new MutationObserver(claim).observe($("#panel"), { childList: true });
  addEventListener("pageshow", claim);
  addEventListener("pagehide", () => channel.postMessage({ ...own, streams: 0 }));
  claim();
}
