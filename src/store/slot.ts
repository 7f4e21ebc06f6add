/** What may be used while a save is held. */
export interface HeldSave {
  read(): Uint8Array;
  /** Long work calls this as it goes, so that it is not taken for stuck. */
  keepAlive(): void;
}

/** Where a save lives. */
export interface SaveSlot {
  /** What messages call it. */
  readonly name: string;
  /** Writing destroys what was there. */
  readonly overwrites: boolean;
  read(): Uint8Array;
  /**
   * Holds the save, and replaces it with the text that `change` returns, if any: wholly or not at
   * all. With `create`, a missing save reads as empty.
   */
  update(change: (held: HeldSave) => string | undefined, create?: boolean): void;
}
