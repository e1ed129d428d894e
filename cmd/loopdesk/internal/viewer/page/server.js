// Reads from the viewer. A browser has six connections for all its windows, so the page holds none open:
// it asks again and again, and the answer is empty while nothing has changed.

const STOPPED = "The viewer has stopped, and this page is no longer up to date. To go on, run: loopdesk view";
const NOT_MODIFIED = 304;
const PAUSE_AFTER_FAILURE = 2000;

export const runPath = (id) => `/api/runs/${encodeURIComponent(id)}`;
export const visitPath = (run, visit) => `${runPath(run.id)}/visits/${visit.index}`;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Returns a function that reads JSON from a path. It gives undefined if the answer is the same as the last.
function newReader(signal) {
  let tag = "";
  return async (path) => {
    let response;
    try {
      response = await fetch(path, { signal, headers: { "If-None-Match": tag } });
    } catch {
      throw new Error(STOPPED);
    }
    if (response.status === NOT_MODIFIED) return undefined;
    if (!response.ok) throw new Error(await response.text());
    const value = await response.json();
    signal.throwIfAborted();
    tag = response.headers.get("ETag");
    return value;
  };
}

// Calls step(read) with a pause in between, while the page is in sight, until it returns true.
// After each call, report gets the problem's text, or "". Returns the function that stops it all.
export function poll(pause, step, report) {
  const controller = new AbortController();
  const { signal } = controller;
  const read = newReader(signal);
  const attempt = async () => {
    try {
      const done = await step(read);
      if (!signal.aborted) report("");
      return done ? "done" : "again";
    } catch (error) {
      if (!signal.aborted) report(error.message);
      return "failed";
    }
  };
  const repeat = async () => {
    while (!signal.aborted) {
      const outcome = document.hidden ? "again" : await attempt();
      if (outcome === "done") return;
      await sleep(outcome === "failed" ? PAUSE_AFTER_FAILURE : pause);
    }
  };
  repeat();
  return () => controller.abort();
}
