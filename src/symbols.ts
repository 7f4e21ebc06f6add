// The symbol that each cell shows to a person, in any format: one of `playerGrid`'s, or one of
// these.

export const HINTED = '?';
export const EXPLODED = 'X';
export const RIGHT_MARK = 'R';
export const WRONG_MARK = '!';

/** The legend of a lost game. */
export const MEANINGS = {
  [EXPLODED]: 'went off',
  x: 'bomb',
  [RIGHT_MARK]: 'right mark',
  [WRONG_MARK]: 'wrong mark',
};

/** The emoji of each symbol but the digits, which are keycaps. */
export const EMOJI: Record<string, string> = {
  ' ': '⬜',
  o: '🟦',
  M: '🚩',
  x: '💣',
  [HINTED]: '❓',
  [EXPLODED]: '💥',
  [RIGHT_MARK]: '🚩',
  [WRONG_MARK]: '❌',
};
