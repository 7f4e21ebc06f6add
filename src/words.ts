/** `1 bomb`, `2 bombs`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b or c`. */
export function listed(words: readonly string[], lastJoint = 'or'): string {
  if (words.length < 2) return words.join('');
  return `${words.slice(0, -1).join(', ')} ${lastJoint} ${words.at(-1)}`;
}

/** A user's text for an error message, cut short where it is long. */
export function quoted(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 37)}...` : text}"`;
}

/** A chance in percent that never rounds an open question to 0% or 100%. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.001) return 'under 0.1%';
  if (chance < 1 && chance > 0.999) return 'over 99.9%';
  return `${Number((chance * 100).toFixed(1))}%`;
}

/** With a capital first letter. */
export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
