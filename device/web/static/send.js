// Sends something until the box answers. Every try has the same key, so it is done once.

const PATIENCE_MS = 5000; // for the first try; it doubles
const BYTES_A_MS = 20; // the slowest upload that is waited for
const RETRY_MS = 1000;
const NOT_THE_BOX = [502, 503, 504];

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// A slow try is left running beside the next, and the first answer counts.
export function send(address, values, unanswered) {
  const stop = new AbortController();
  const body = JSON.stringify(values);
  const request = { method: "POST", body, headers: { "idempotency-key": newKey() }, signal: stop.signal };
  let patience = PATIENCE_MS + body.length / BYTES_A_MS;
  let timer;
  return new Promise((resolve) => {
    function again(ms, longer) {
      clearTimeout(timer);
      timer = setTimeout(() => {
        patience *= longer;
        unanswered();
        attempt();
      }, ms);
    }

    async function attempt() {
      again(patience, 2);
      const answer = await fetch(address, request).then(read).catch(() => null);
      if (stop.signal.aborted) return;
      if (!answer) return again(RETRY_MS, 1);
      clearTimeout(timer);
      stop.abort();
      resolve(answer);
    }

    attempt();
  });
}

// A proxy may answer for a box that it cannot reach.
function read(reply) {
  if (reply.headers.get("content-type")?.includes("json")) return reply.json();
  return NOT_THE_BOX.includes(reply.status) ? null : { message: `${reply.status} ${reply.statusText}` };
}
