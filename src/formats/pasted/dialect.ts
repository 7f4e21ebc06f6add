/** What the reader must know of the symbols, which differ between boards and positions. */
export interface Dialect {
  /** The known symbols, in lower case. */
  readonly symbols: readonly string[];
  /** False if the grid may be only a part of a board. */
  readonly isWhole: boolean;
  /** The kinds that a gap could touch, as a cell. None, if symbols leave it no meaning to have. */
  besideGaps(kinds: string[], hasGaps: boolean): string[];
}
