/** What a gap would be as a cell, beside the symbols that a file has. */
export interface GapRole {
  /** `none` if the symbols leave it no meaning to have. `safe` is for a board. */
  readonly meaning: 'none' | 'blank' | 'hidden' | 'blank or hidden' | 'safe';
  /** The kinds that it could touch in a real game. */
  readonly neighbours: readonly string[];
  /** Without gaps, a position would have no hidden cell, or a board only one kind. */
  readonly isNeeded: boolean;
}

/** What the reader must know of the symbols, which differ between boards and positions. */
export interface Dialect {
  /** The known symbols, in lower case. */
  readonly symbols: readonly string[];
  /** Those that the user named, and that are therefore never a rule or a label. */
  readonly named: readonly string[];
  /** False if the grid may be only a part of a board. */
  readonly isWhole: boolean;
  /** Whether the number of bombs is known. */
  readonly hasCount: boolean;
  /** Whether such grids come one after another, as the positions of a game do. */
  readonly hasTurns: boolean;
  /** Whether some kinds of cell are enough for a grid that someone would give us. */
  isEnough(kinds: string[]): boolean;
  /** `kinds` are the file's other cells. */
  roleOfGaps(kinds: string[], hasGaps: boolean): GapRole;
}
