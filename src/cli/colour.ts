import type { Theme } from '../render/text/theme.ts';
import { themeOf } from '../render/text/theme.ts';
import type { StreamKind } from '../store/streams.ts';
import type { Environment, Output } from './io.ts';

export const COLOUR_CHOICES = ['auto', 'always', 'never'] as const;
export type ColourChoice = (typeof COLOUR_CHOICES)[number];

/** The variables of the CI systems whose log is a pipe, but shows colour. */
const COLOURED_LOGS = ['GITHUB_ACTIONS', 'GITLAB_CI', 'TF_BUILD', 'DRONE'];

function isOn(value: string | undefined): boolean {
  return Boolean(value) && value !== '0' && value !== 'false';
}

/** Returns whether to colour an output. An empty variable counts as unset. */
export function wantsColour(
  choice: ColourChoice,
  env: Environment,
  getKind: () => StreamKind,
): boolean {
  if (choice !== 'auto') return choice === 'always';
  if (env.FORCE_COLOR) return isOn(env.FORCE_COLOR);
  if (env.NO_COLOR || env.TERM === 'dumb') return false;
  const kind = getKind();
  const isLog = COLOURED_LOGS.some((name) => isOn(env[name])) || env.CI === 'woodpecker';
  return kind === 'terminal' || (kind === 'pipe' && isLog);
}

/** Returns the styles for an output. The log of Azure Pipelines shows only the basic colours. */
export function chooseTheme(choice: ColourChoice, env: Environment, output: Output): Theme {
  return themeOf(wantsColour(choice, env, output.kind), isOn(env.TF_BUILD));
}
