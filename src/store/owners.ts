import { readFileSync } from 'node:fs';
import { systemCode } from '../errors.ts';

// An owner is one call's claim on a save. Its name holds the process id and a random part.

/** A name that no other call has. */
export function newOwnerName(processId: number): string {
  return `${processId}-${Math.random().toString(36).slice(2)}`;
}

/** The process id in an owner's name, or `undefined` for a name that is not ours. */
export function processIdOf(name: string): number | undefined {
  const match = /^([1-9]\d{0,8})-[\da-z]+$/.exec(name);
  return match ? Number(match[1]) : undefined;
}

/** A killed process answers signals until its parent collects it. Linux says so in /proc. */
function isZombie(processId: number): boolean {
  try {
    return /\) Z [^)]*$/.test(readFileSync(`/proc/${processId}/stat`, 'latin1'));
  } catch {
    return false;
  }
}

/** Whether a process has ended. One that belongs to another user counts as alive. */
export function isDead(processId: number): boolean {
  try {
    process.kill(processId, 0);
  } catch (error) {
    if (systemCode(error) === 'ESRCH') return true;
  }
  return isZombie(processId);
}
