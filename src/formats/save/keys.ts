import { GameError } from '../../errors.ts';

// What every platform knows of a sealed save. `seal.ts` has the cryptography, which needs Node.

export const MIN_KEY_LENGTH = 32;
const HOW_TO_MAKE_A_KEY = `It takes ${MIN_KEY_LENGTH} characters or more: "openssl rand -hex 32" makes one.`;

/** The keys that are derived from a user's key, one for each use. */
export interface SealKeys {
  readonly cipher: Uint8Array;
  readonly deal: Uint8Array;
  /** Public. It tells a wrong key from an edited save. */
  readonly id: string;
}

/** Encrypted text, in the form that a save holds. */
export interface Sealed {
  readonly keyId: string;
  readonly nonce: string;
  readonly secret: string;
  readonly tag: string;
}

/** Why a user's key does not open a sealed game. */
export type KeyProblem = 'is not set' | 'is too short' | 'is wrong' | 'needs Node';

export function keyError(problem: KeyProblem): GameError {
  if (problem === 'needs Node') {
    return new GameError(
      'key-missing',
      'A key works only in Node. In a browser, a sealed game can be looked at, but not dealt or played.',
    );
  }
  return problem === 'is wrong'
    ? new GameError(
        'key-wrong',
        'This save was sealed with another key than the one in MINESWEEPER_KEY.',
      )
    : new GameError(
        'key-missing',
        `A sealed game needs its key, and MINESWEEPER_KEY ${problem}. ${HOW_TO_MAKE_A_KEY}`,
      );
}
