import { findActions, foundBy } from './find.ts';
import { flagValue, hasFlag, isFlag, type Options, scan } from './options.ts';
import type { Invocation } from './reading.ts';
import { run } from './run.ts';
import { doubt, perhaps, type Scope, spend, subshell } from './scope.ts';
import { readScript } from './walk.ts';
import { among, assignment, isKnown, join, literal, moveTo, programName, unknown, type Word } from './word.ts';

export const SHELLS = ' sh bash zsh dash ksh ash mksh fish ';

/** Programs that run their operands: the flags that take a value, and how many operands come before the command. */
const PREFIXES: Record<string, [valued: string, skip?: number]> = {
  builtin: [''],
  busybox: [''],
  caffeinate: [' -t -w '],
  chronic: [''],
  command: [''],
  corepack: [''],
  'cross-env': [''],
  doas: [' -u -C '],
  dotenv: [' -e -f -v '],
  env: [' -u --unset -C --chdir -S --split-string -P '],
  exec: [' -a '],
  flock: [' -w --timeout -E ', 1],
  gtimeout: [' -s --signal -k --kill-after ', 1],
  ionice: [' -c -n '],
  nice: [' -n --adjustment '],
  nohup: [''],
  setsid: [''],
  stdbuf: [' -i -o -e '],
  strace: [' -e -o -p -s '],
  sudo: [' -u --user -g --group -h --host -p --prompt -C -D --chdir -R -T -U -r -t '],
  taskset: ['', 1],
  time: [' -f --format -o --output '],
  timeout: [' -s --signal -k --kill-after ', 1],
  unbuffer: [''],
  'xvfb-run': [' -n -s -e -f '],
};

/** Package managers, with the subcommands that run a program. */
const RUNNERS: Record<string, string> = {
  bun: ' x ',
  bundle: ' exec ',
  conda: ' run ',
  hatch: ' run ',
  npm: ' exec x ',
  pdm: ' run ',
  pipenv: ' run ',
  pipx: ' run ',
  pnpm: ' exec dlx ',
  poetry: ' run ',
  uv: ' run ',
  yarn: ' exec dlx ',
};
const RUNNER_VALUES =
  ' -p --package -c --call -w --workspace -F --filter -C --dir --cwd --prefix --with --from --python --project --directory --extra --group --env-file --spec -n --name ';

/** Reads whatever a command would run in turn. */
export function unwrap(call: Invocation, scope: Scope): void {
  const { program } = call;
  const args = call.words.slice(1);
  if (Object.hasOwn(PREFIXES, program)) runPrefixed(program, args, scope);
  else if (among(SHELLS, program)) runShell(args, scope);
  else if (program === 'eval') readScript(join(args, ' ').text, scope);
  else if (program === 'trap')
    perhaps(scope, (inner) => args.length > 1 && readScript(scan(args).operands[0]?.text ?? '', inner));
  else if (program === 'watch') runText(join(scan(args, ' -n --interval ', true).operands, ' '), [], scope);
  else if (program === 'su') runText(flagValue(scan(args, ' -c --command '), ' -c --command '), [], scope);
  else if (program === 'source' || program === '.') runFile(args, scope);
  else if (program === 'xargs') runXargs(args, scope);
  else if (program === 'find') {
    for (const words of findActions(args)) run(fill(words, '{}', foundBy(args, call), scope), subshell(scope));
  } else if (among(' npx pnpx bunx uvx ', program)) runPackage(args, scope);
  else if (Object.hasOwn(RUNNERS, program)) {
    const options = scan(args, RUNNER_VALUES.replace(program === 'pnpm' ? ' -w ' : ' ', ' '), true);
    const [verb, ...rest] = options.operands;
    const inner = subshell(scope, moveTo(scope, flagValue(options, ' -C --dir --cwd --directory ')));
    if (verb && among(RUNNERS[program] as string, verb.text)) runPackage(rest, inner);
  } else if (program.startsWith('python') || among(' node tsx ruby ', program)) runInterpreted(args, scope);
  else if (call.words[0].text.includes('/')) {
    const text = scope.reader.files.get(moveTo(scope, call.words[0]).cwd);
    if (text) runText(text, args, scope);
  }
}

function runPrefixed(program: string, args: Word[], scope: Scope): void {
  const [valued, skip = 0] = PREFIXES[program] as [string, number?];
  const options = scan(args, valued, true);
  if (program === 'command' && hasFlag(options, ' -v -V ')) return;
  const words = options.operands.slice(skip);
  const env = new Map(scope.env);
  // `command cd` and `builtin cd` move this very shell.
  const inner = program === 'command' || program === 'builtin' ? scope : subshell(scope, { env });
  Object.assign(inner, moveTo(scope, flagValue(options, program === 'env' ? ' -C --chdir ' : ' -D --chdir ')));
  let at = 0;
  for (let word = words[0]; word; word = words[++at]) {
    const pair = assignment(word);
    if (pair) {
      env.set(...pair);
      inner.variables.set(pair[0], [pair[1]]);
    } else if (word.text !== '-' && word.text !== '--') break;
  }
  const split = program === 'env' && flagValue(options, ' -S --split-string ');
  if (split) runText(join([split, literal(' "$@"')]), words, inner);
  else if (program === 'flock' && words[0]?.text === '-c') runText(words[1], [], inner);
  else if (at === words.length && program === 'sudo' && hasFlag(options, ' -s -i ')) runShell([], inner);
  else {
    // These run a program even where a function has its name.
    const { reader } = scope;
    const name = words[at]?.text ?? '';
    const shadow = reader.functions.get(name);
    reader.functions.delete(name);
    run(words.slice(at), inner);
    if (shadow) reader.functions.set(name, shadow);
  }
}

function runText(script: Word | undefined, args: Word[], scope: Scope): void {
  if (!script) return;
  const inner = subshell(scope);
  inner.variables.set('@', args);
  readScript(script.text, inner);
}

function runShell(args: Word[], scope: Scope): void {
  // `+e` and `+o name` turn options off.
  const end = args.findIndex((word, at) => !isFlag(word) && word.text[0] !== '+' && !args[at - 1]?.text.endsWith('o'));
  const signed = args.map((word, at) => (word.text[0] === '+' && at < end ? literal(`-${word.text.slice(1)}`) : word));
  const options = scan(signed, ' -o -O --rcfile --init-file ', true);
  const [first, second, ...rest] = options.operands;
  if (hasFlag(options, ' -n --version --help ')) return;
  if (hasFlag(options, ' -c ')) {
    const inner = subshell(scope);
    if (second) inner.variables.set('0', [second]);
    runText(first, rest, inner);
  } else if (!first || hasFlag(options, ' -s ') || among(' - /dev/stdin ', first.text)) {
    runText(scope.input, options.operands, { ...scope, input: undefined });
  } else runFile(options.operands, subshell(scope));
}

/** A script counts as a program of its own name. Its text is read only if the line itself wrote it. */
function runFile([file, ...args]: Word[], scope: Scope): void {
  if (!file) return;
  if (file.shape.startsWith('/dev/fd/')) doubt(scope.reader, file.text);
  else if (file.text === '/dev/stdin') runText(scope.input, args, { ...scope, input: undefined });
  else run([file.text.includes('/') ? file : join([literal('./'), file]), ...args], scope);
}

function runInterpreted(args: Word[], scope: Scope): void {
  const module = args.findIndex((word) => word.text === '-m');
  const start = args.findIndex((word) => !isFlag(word));
  const script = args[start];
  if (!script || !isKnown(script)) return;
  const isFile = /\.(py|[cm]?[jt]s|rb)$/.test(script.text) && !among(' -c -e -p ', args[start - 1]?.text ?? '');
  if (isFile) run([literal(programName(script.text)), ...args.slice(start + 1)], subshell(scope));
  else if (module >= 0 && module === start - 1) run(args.slice(start), subshell(scope));
}

function runPackage(args: Word[], scope: Scope): void {
  const options = scan(args, RUNNER_VALUES, true);
  const [name, ...rest] = options.operands;
  runText(flagValue(options, ' -c --call '), [], scope);
  if (!name) return;
  const version = name.shape.indexOf('@', 1);
  const program = version > 0 ? { text: name.text.slice(0, version), shape: name.shape.slice(0, version) } : name;
  // npm takes the first `--` for itself.
  run([program, ...(rest[0]?.text === '--' ? rest.slice(1) : rest)], subshell(scope));
}

function runXargs(args: Word[], scope: Scope): void {
  const valued = ' -a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -s ';
  const options = scan(args, valued, true);
  const marker = flagValue(options, ' -I -J --replace ')?.text ?? (hasFlag(options, ' -i --replace ') ? '{}' : '');
  const items = xargsItems(options, scope.input, marker !== '');
  const inner = subshell(scope, { input: undefined });
  if (options.operands.length === 0) return;
  if (marker) for (const item of items) run(fill(options.operands, marker, item, scope), inner);
  else if (flagValue(options, ' -n -L --max-args ')?.text !== '1') run(options.operands.concat(items), inner);
  else for (const item of items) run([...options.operands, item], inner);
}

function xargsItems(options: Options, input: Word | undefined, lines: boolean): Word[] {
  if (input?.found) return [input];
  if (!input || !isKnown(input) || hasFlag(options, ' -a --arg-file -d --delimiter ')) {
    return [{ ...unknown('$INPUT'), splits: true }];
  }
  return input.text
    .split(lines ? '\n' : /\s+/)
    .filter(Boolean)
    .map(literal);
}

function fill(words: Word[], marker: string, item: Word, scope: Scope): Word[] {
  return words.map((word) => {
    if (word.text === marker) return { ...item, splits: false };
    const count = word.text.split(marker).length - 1;
    spend(scope.reader, word.text.length + count * item.text.length);
    if (count === 0) return word;
    return { text: word.text.split(marker).join(item.text), shape: word.shape.split(marker).join(item.shape) };
  });
}
