/** The most that we read from any file, and so the most that a save may grow to. */
export const MAX_FILE_BYTES = 64 * 1024 * 1024;

/** More moves than a save of that size has room for. */
export const MAX_MOVES = 5_000_000;

/** For a script or a list of cells: three times the largest board, and as many moves as its save holds. */
export const MAX_INPUT_LINES = 3_000_000;
