import type { Argument, CommandUnknownOpts, Option } from 'commander';
import { OPTIONS_TOPIC } from './help.ts';
import { flagsOf, namesOf } from './usage-errors.ts';

// Each script is generated from the commands' declarations, so pressing Tab starts no process.

export const SHELLS = ['bash', 'zsh', 'fish'] as const;

/** What a value may be: some words, a path, or anything. */
type Values = readonly string[] | 'file';

function completionsFor({ argChoices }: Option | Argument, placeholder: string): Values {
  return argChoices ?? (/file|path/.test(placeholder) ? 'file' : []);
}

/** What can follow one command. */
interface Entry {
  /** Its name and aliases. */
  readonly words: string[];
  readonly summary: string;
  readonly options: readonly Option[];
  readonly operands: Values;
}

function entriesOf(program: CommandUnknownOpts): Entry[] {
  const commands = program.commands.map((command) => {
    const [operand] = command.registeredArguments;
    const operands = operand ? completionsFor(operand, operand.name()) : [];
    const words = namesOf(command);
    return { words, summary: command.summary(), options: command.options, operands };
  });
  const names = program.commands.map((command) => command.name());
  const summary = 'show the help of a command';
  return [
    ...commands,
    { words: ['help'], summary, options: [], operands: [...names, OPTIONS_TOPIC] },
  ];
}

/**
 * Returns the code that bash and zsh share. It needs the `$current` word, the `$previous` one, and all
 * words `$before` the current. After an option it offers that option's values. Otherwise it finds the
 * command, passing over options and their values, and offers what can follow that.
 */
function shellCases(
  program: CommandUnknownOpts,
  offer: (values: Values) => string,
  offerCommands: string,
): string {
  const commands = entriesOf(program);
  const options = [program, ...commands].flatMap(({ options }) => options);
  const takers = options.filter(({ required }) => required);
  const flags = (options: readonly Option[]) =>
    options.flatMap(flagsOf).filter((flag) => flag.startsWith('--'));
  const shared = [...flags(program.options), '--help'];
  const values = takers.map(
    (option) =>
      `    ${flagsOf(option).join('|')}) ${offer(completionsFor(option, option.flags))}; return ;;`,
  );
  const cases = commands.map(
    ({ words, options, operands }) => `    ${words.join('|')})
      if [[ $current == -* ]]; then ${offer([...flags(options), ...shared])}; else ${offer(operands)}; fi ;;`,
  );
  return `  case $previous in
${[...new Set(values)].join('\n')}
  esac
  local word chosen= skip=
  for word in "\${before[@]}"; do
    if [[ $word == = ]]; then skip=1; elif [[ -n $skip ]]; then skip=; else
      case $word in
        ${[...new Set(takers.flatMap(flagsOf))].join('|')}) skip=1 ;;
        -*) ;;
        *) chosen=$word; break ;;
      esac
    fi
  done
  case $chosen in
    '') if [[ $current == -* ]]; then ${offer([...shared, '--version'])}; else ${offerCommands}; fi ;;
${cases.join('\n')}
  esac`;
}

function bash(program: CommandUnknownOpts): string {
  // File names are the default, and are turned off for other values. The bash of macOS has no
  // `compopt`, so there they are offered wherever no word fits. Nor does it split `--as=bo` into three
  // words, though it too completes only the part after the `=`.
  const offer = (values: Values) =>
    values === 'file'
      ? 'COMPREPLY=()'
      : `compopt +o default 2>/dev/null; COMPREPLY=($(compgen -W '${values.join(' ')}' -- "$current"))`;
  return `_minesweeper() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]}
  local before=("\${COMP_WORDS[@]:1:COMP_CWORD-1}")
  if [[ $current == = ]]; then current=
  elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD-2]}
  elif [[ $current == --*=* ]]; then previous=\${current%%=*} current=\${current#*=}
  fi
${shellCases(program, offer, offer(entriesOf(program).flatMap(({ words }) => words)))}
}
complete -o default -F _minesweeper minesweeper
`;
}

function zsh(program: CommandUnknownOpts): string {
  const offer = (values: Values) =>
    values === 'file' ? '_files' : `compadd -- ${values.join(' ')}`;
  const described = entriesOf(program).flatMap(({ words, summary }) =>
    words.map((word) => `"${word}:${summary}"`),
  );
  return `#compdef minesweeper
_minesweeper() {
  local current=\${words[CURRENT]} previous=\${words[CURRENT-1]}
  local -a before known
  before=("\${(@)words[2,CURRENT-1]}")
  known=(${described.join('\n    ')})
  if compset -P 1 '--*='; then previous=\${current%%=*}; fi
${shellCases(program, offer, '_describe -V command known')}
}
if [[ \${funcstack[1]} == _minesweeper ]]; then _minesweeper "$@"; else compdef _minesweeper minesweeper; fi
`;
}

function fish(program: CommandUnknownOpts): string {
  const quoted = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;
  const offer = (values: Values) =>
    values === 'file' ? '-F' : `-f -a ${quoted(values.join(' '))}`;
  const optionRule = (option: Option) => {
    const names = flagsOf(option).map((flag) =>
      flag.startsWith('--') ? `-l ${flag.slice(2)}` : `-s ${flag[1]}`,
    );
    const value = option.required ? ` -r ${offer(completionsFor(option, option.flags))}` : '';
    return `${names.join(' ')}${value} -d ${quoted(option.description)}`;
  };
  const commands = entriesOf(program);
  const seen = (words: string[]) => `__fish_seen_subcommand_from ${words.join(' ')}`;
  const rules = [
    '-f',
    "-s h -l help -d 'show the help'",
    ...program.options.map(optionRule),
    ...commands.flatMap(({ words, summary, options, operands }) => [
      `-n 'not __minesweeper_has_command' -a ${quoted(words.join(' '))} -d ${quoted(summary)}`,
      ...[offer(operands), ...options.map(optionRule)].map((rule) => `-n '${seen(words)}' ${rule}`),
    ]),
  ];
  return `function __minesweeper_has_command
    ${seen(commands.flatMap(({ words }) => words))}
end
${rules.map((rule) => `complete -c minesweeper ${rule}`).join('\n')}
`;
}

/** Each returns its shell's completion script. */
export const COMPLETIONS = { bash, zsh, fish };
