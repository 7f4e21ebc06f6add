import { readFileSync } from 'node:fs';
import { systemCode } from '../errors.ts';
import { IS_WINDOWS } from './system.ts';

// What the system can tell us of another process.

/** Returns whether a process has ended. One that can't be asked counts as alive. */
export function isDead(processId: number): boolean {
  try {
    process.kill(processId, 0);
    // A killed process answers signals until its parent collects it. Linux then shows a Z, as in
    // `123 (node) Z 1 ...`.
    return !IS_WINDOWS && /\) Z [^)]*$/.test(readFileSync(`/proc/${processId}/stat`, 'latin1'));
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}
