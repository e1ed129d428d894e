// How times, costs and results are worded.

export const MARKS = { good: "✓", bad: "✗", active: "▶", waiting: "◆", stopped: "■" };

// Puts dots between the parts that are there. They stay apart, so a selection in one outlasts a change to another.
export const dotted = (...parts) => parts.filter(Boolean).flatMap((part, i) => (i > 0 ? [" · ", part] : [part]));
export const joined = (...parts) => dotted(...parts).join("");
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
export const clock = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function duration(ms) {
  if (ms === undefined) return "unknown";
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (seconds < 1) return ms < 1 ? "<1ms" : `${Math.round(ms)}ms`;
  if (minutes < 1) return `${(ms / 1000).toFixed(1)}s`;
  if (minutes < 60) return `${minutes}m ${seconds % 60}s`;
  return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export function cost({ usd, costUnknown, incomplete }) {
  if (!usd) return costUnknown ? "cost unknown" : "";
  const amount = `$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
  return costUnknown || incomplete ? `≥ ${amount}` : amount;
}

export function tokens({ in: input = 0, out = 0, incomplete }) {
  if (input + out === 0) return "";
  const amount = `${counted(input, "token")} in, ${out.toLocaleString("en")} out`;
  return incomplete ? `at least ${amount}` : amount;
}

export function result(run, visit) {
  if (visit.retryAt && run.tone === "active") {
    const seconds = Math.ceil((Date.parse(visit.retryAt) - Date.now()) / 1000);
    return seconds > 0 ? `retry in ${duration(seconds * 1000)}` : "retrying";
  }
  if (!visit.ended) return run.state;
  if (visit.tone === "stopped") return visit.outcome; // It was cancelled or skipped.
  if (visit.kind === "stop" && visit.tone === "bad") return "failed";
  if (visit.missedSchema) return "missed schema";
  if (visit.timedOut) return "timed out";
  const hasOwnOutcome = visit.document || visit.routed;
  if (visit.exit || (visit.exit === 0 && !hasOwnOutcome)) return `exit ${visit.exit}`;
  return visit.outcome || "done";
}
