import type { Io, Output } from './io.ts';

export const COLOUR_CHOICES = ['auto', 'always', 'never'] as const;
export type ColourChoice = (typeof COLOUR_CHOICES)[number];

function isOn(value: string | undefined): boolean {
  return Boolean(value) && value !== '0' && value !== 'false';
}

/** Whether text for an output is coloured. An empty variable counts as unset. */
export function wantsColour(choice: ColourChoice, env: Io['env'], output: Output): boolean {
  if (choice !== 'auto') return choice === 'always';
  if (env.FORCE_COLOR) return isOn(env.FORCE_COLOR);
  if (env.NO_COLOR || env.TERM === 'dumb') return false;
  const kind = output.kind();
  return (
    kind === 'terminal' || (kind === 'pipe' && (isOn(env.GITHUB_ACTIONS) || isOn(env.GITLAB_CI)))
  );
}
