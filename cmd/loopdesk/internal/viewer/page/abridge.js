// Picks the visits to draw when there are too many:
// the latest, the latest that failed, and those around the chosen one.

const AROUND = 5;

export const isFailure = (visit) => visit.tone === "bad";

export function abridge(visits, chosen, most) {
  const at = visits.indexOf(chosen);
  const kept = new Set([
    ...visits.slice(-most),
    ...visits.filter(isFailure).slice(-most),
    ...(at < 0 ? [] : visits.slice(Math.max(at - AROUND, 0), at + AROUND + 1)),
  ]);
  return visits.filter((visit) => kept.has(visit));
}
