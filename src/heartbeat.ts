// A save's lock passes to another call if its holder shows no sign of work for a while. Our work is
// synchronous, so no timer can give that sign. Each long loop calls `beat` instead.

const listeners = new Set<() => void>();

/** Shows that work is going on. Cheap enough to call at every step. */
export function beat(): void {
  if (listeners.size === 0) return;
  for (const listener of listeners) listener();
}

/** Runs synchronous work, and calls `listener` at each of its beats. */
export function hearingBeats<Result>(listener: () => void, work: () => Result): Result {
  listeners.add(listener);
  try {
    return work();
  } finally {
    listeners.delete(listener);
  }
}
