// A link works again when its game is back on the box, and then its page returns by itself.
// Meanwhile, this tab may have a newer link that works: it came here by Back, after changing games.

const ASK_MS = 2000;

const link = location.pathname.split("/", 3).join("/");

async function works(link) {
  const answer = await fetch(`${link}/api/events`, { method: "HEAD" }).catch(() => null);
  return answer?.ok;
}

async function ask() {
  if (!document.hidden && (await works(link))) location.reload();
  else setTimeout(ask, ASK_MS);
}

setTimeout(ask, ASK_MS);

const newest = sessionStorage.getItem("link");
if (newest && newest !== link && (await works(newest))) {
  Object.assign(document.getElementById("onward"), { href: `${newest}/`, hidden: false });
}
