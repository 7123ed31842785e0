// Keeps a stream of pages open, through sleep, lost Wi-Fi and a restart of the box.

const SILENCE_MS = 40000; // the box sends a beat every 15 s
const RETRY_MS = 1500;

// Gives a function that opens the stream afresh.
export function follow(address, show) {
  let source;
  let timer;

  function close() {
    source?.close();
    clearTimeout(timer);
  }

  function heard() {
    document.body.classList.remove("offline");
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function lost() {
    close();
    document.body.classList.add("offline");
    timer = setTimeout(open, RETRY_MS);
  }

  // A stream does not say why it was refused. If the link is dead, its page explains.
  async function failed() {
    const refused = source.readyState === EventSource.CLOSED;
    lost();
    const answer = refused && (await fetch(address, { method: "HEAD" }).catch(() => null));
    if (answer?.status === 403) gone();
  }

  function gone() {
    close();
    location.reload();
  }

  // A browser allows one host six connections, so a hidden tab gives its own back.
  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource(address);
    timer = setTimeout(lost, SILENCE_MS);
    source.onerror = failed;
    source.addEventListener("beat", heard);
    source.addEventListener("gone", gone);
    source.onmessage = (event) => {
      heard();
      show(event.data);
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pagehide", close);
  addEventListener("pageshow", (event) => event.persisted && open());
  open();
  return open;
}
