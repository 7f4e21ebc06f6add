/** Returns `1 bomb` or `2 bombs`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Returns `a, b or c`. */
export function listed(words: readonly string[], lastJoint = 'or'): string {
  if (words.length < 2) return words.join('');
  return `${words.slice(0, -1).join(', ')} ${lastJoint} ${words.at(-1)}`;
}

/** Cuts text to at most `length` characters, ending in dots if it was cut. */
export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 3)}...` : text;
}

/** Quotes a user's text for an error message, shortened if it is long. */
export function quoted(text: string): string {
  return `"${shortened(text, 40)}"`;
}

/** Returns a cell's name in messages: `3,4`. */
export function placeName({ row, col }: { row: number; col: number }): string {
  return `${row},${col}`;
}

/** Formats a chance as a percentage. Only a certainty is printed as 0% or 100%. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.001) return 'under 0.1%';
  if (chance < 1 && chance > 0.999) return 'over 99.9%';
  return `${Number((chance * 100).toFixed(1))}%`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Returns `game-id` for `gameId`. */
export function hyphenated(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Returns the flag for an option: `--game-id` for `gameId`. */
export function flagOf(name: string): string {
  return `--${hyphenated(name)}`;
}

/** Joins sentences, and leaves out the values that stand for none. */
export function sentences(...parts: (string | false | 0 | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
