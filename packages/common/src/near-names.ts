import { distance } from "fastest-levenshtein";
import { quote } from "./printable.ts";

const lastPart = (name: string): string => name.slice(name.lastIndexOf("/") + 1).replace(/\.[^.]*$/, "");

/** The candidate that `name` was most likely meant to be: a typo, or the same file in another place. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = name.toLowerCase();
  const wantedPart = lastPart(wanted);
  const typos = Math.min(4, Math.ceil(wanted.length / 3));
  let best: string | undefined;
  let bestScore = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const other = candidate.toLowerCase();
    const samePart = other.includes(wantedPart) && lastPart(other) === wantedPart;
    if (!samePart && Math.abs(other.length - wanted.length) > typos) continue;
    const edits = distance(wanted, other);
    if (!samePart && edits > typos) continue;
    const score = samePart ? 1 + edits / 1000 : edits;
    if (score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** A sentence to end a message with, or nothing when no candidate is near. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const near = nearest(name, candidates);
  return near === undefined ? "" : ` Did you mean ${quote(near)}?`;
}
