/** The most that we read from any file, and so the most that a save may grow to. */
export const MAX_FILE_BYTES = 64 * 1024 * 1024;
