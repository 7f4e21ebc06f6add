import { readFileSync, readlinkSync } from 'node:fs';
import { systemCode } from '../errors.ts';
import { IS_WINDOWS } from './system.ts';

// What the system can tell us of another process.

/** Where a process's start time stands among the fields of `statusOf`. */
const START_FIELD = 19;

/** Returns the fields that follow the name in Linux's `123 (node) S 1 ...`. Throws on other systems. */
function statusOf(processId: number): string[] {
  const status = readFileSync(`/proc/${processId}/stat`, 'latin1');
  return status.slice(status.lastIndexOf(')') + 2).split(' ');
}

/** Returns whether a process has ended. One that can't be asked counts as alive. */
export function isDead(processId: number): boolean {
  try {
    process.kill(processId, 0);
    // A killed process answers signals until its parent collects it. Linux then shows a Z.
    return !IS_WINDOWS && statusOf(processId)[0] === 'Z';
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}

/** Returns what Linux says, or undefined on a system that does not say it. */
function askLinux(ask: () => string): string | undefined {
  try {
    return ask();
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  }
}

/** Returns when a process started, in digits. That tells it from a later one with the same id. */
export function startOf(processId: number): string | undefined {
  return askLinux(() => statusOf(processId)[START_FIELD]);
}

/** Returns hex digits for this boot and this container. A process id means nothing outside them. */
export function processSpace(): string | undefined {
  return askLinux(() => {
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'latin1').slice(0, 8);
    return boot + readlinkSync('/proc/self/ns/pid').replace(/\D/g, '');
  });
}
