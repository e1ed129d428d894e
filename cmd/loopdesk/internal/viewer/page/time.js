// When runs and visits ended, and how long they took, in milliseconds.

export const goesOn = (run) => run.tone === "active" || run.tone === "waiting";
export const runEnd = (run) => (goesOn(run) ? Date.now() : Date.parse(run.updated));

// Returns the end of a visit or a child. One that is open lasts as long as its run.
export const endOf = (run, part) => (part.ended ? Date.parse(part.ended) : runEnd(run));

// Returns the time of a visit. For an agent or a command, that leaves out waits and the time when the run stood still.
// It is undefined if the run was killed in the visit, because nothing recorded when.
export function timeOf(run, visit) {
  if (!visit.ended && run.killed) return undefined;
  const elapsed = endOf(run, visit) - Date.parse(visit.started);
  if (!visit.launches) return elapsed;
  const busy = visit.busyMs ?? 0;
  if (visit.callStarted && run.tone === "active") return busy + Date.now() - Date.parse(visit.callStarted);
  if (visit.retryAt) return busy;
  return busy || elapsed;
}
