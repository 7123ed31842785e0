// A link works again when its game is back on the box, and then its page returns by itself.

const ASK_MS = 2000;

const link = location.pathname.split("/", 3).join("/");

async function ask() {
  const answer = !document.hidden && (await fetch(`${link}/api/events`, { method: "HEAD" }).catch(() => null));
  if (answer?.ok) location.reload();
  else setTimeout(ask, ASK_MS);
}

setTimeout(ask, ASK_MS);
