import { readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { entriesOf, expandGlob, statOf } from './disk.ts';
import { foundBy, foundPaths } from './find.ts';
import { gitCall } from './git-call.ts';
import { flagValue, flagValues, hasFlag, type Options, scan } from './options.ts';
import { patchPaths } from './patch.ts';
import { type Invocation, LIMITS } from './reading.ts';
import { type Scope, spend } from './scope.ts';
import { after, among, HOLE, isKnown, literal, moveTo, unknown, type Word } from './word.ts';

const RECURSIVE = ' -r -R --recursive ';
const DEVICES = ' /dev/null /dev/stdout /dev/stderr /dev/tty /dev/zero ';

/** The absolute paths that a word names. One with a known start keeps its source text, so its folder still matches. */
function pathsOf(scope: Scope, word: Word): string[] {
  const { reader } = scope;
  if (word.found) return foundPaths(word.found, reader);
  const lost = word.shape[0] === HOLE || (!scope.cwdKnown && !isAbsolute(word.text));
  if (lost || !isKnown(word)) reader.reading.writesUnknown = true;
  if (lost || word.text === '') return [];
  const path = resolve(scope.cwd, word.text);
  spend(reader, path.length + 50);
  const matches = word.glob ? expandGlob(path, reader) : [];
  return matches.length > 0 ? matches : [path];
}

/** With `whole`, a target that is a folder is changed with all that it holds. */
export function noteWrite(scope: Scope, target: Word, whole = false): void {
  if (among(DEVICES, target.shape) || target.shape.startsWith('/dev/fd/')) return;
  const { reading } = scope.reader;
  reading.readOnly = false;
  for (const path of pathsOf(scope, target)) {
    reading.writes.push(path);
    if (whole && statOf(path)?.isDirectory()) reading.trees.push(path);
  }
}

function noteAll(scope: Scope, targets: Word[], whole = false): void {
  for (const target of targets) noteWrite(scope, target, whole);
}

export function noteFileCommand(call: Invocation, scope: Scope): void {
  const { program } = call;
  const args = call.words.slice(1);
  const outputs = (names: string, valued = ''): Word[] =>
    flagValues(scan(args, names + valued), names).filter((word) => word.text !== '-');
  switch (program) {
    case 'rm':
    case 'rmdir':
    case 'unlink':
    case 'tee':
    case 'sponge':
      noteAll(scope, scan(args).operands, program === 'rm' && hasFlag(scan(args), RECURSIVE));
      break;
    case 'rimraf':
    case 'trash':
      noteAll(scope, scan(args).operands, true);
      break;
    case 'touch':
    case 'mkdir':
    case 'truncate':
    case 'shred':
      noteAll(scope, scan(args, ` -d -t -r -s -n --size --reference ${program === 'mkdir' ? '-m ' : ''}`).operands);
      break;
    case 'chmod':
    case 'chown':
    case 'chgrp': {
      const options = scan(args);
      const modeIsFlag = hasFlag(options, ' -r -w -x --reference ');
      noteAll(scope, options.operands.slice(modeIsFlag ? 0 : 1), hasFlag(options, ' -R --recursive '));
      break;
    }
    case 'cp':
    case 'mv':
    case 'ln':
      noteTransfer(scope, scan(args, ' -t --target-directory -S '), program === 'mv');
      break;
    case 'install': {
      const options = scan(args, ' -t --target-directory -S -m --mode -o --owner -g --group ');
      if (hasFlag(options, ' -d --directory ')) noteAll(scope, options.operands);
      else noteTransfer(scope, options);
      break;
    }
    case 'rsync': {
      const options = scan(args, ' -e --exclude --include --filter -f ');
      const target = options.operands.at(-1);
      if (target && !target.text.includes(':') && !hasFlag(options, ' -n --dry-run ')) noteWrite(scope, target, true);
      return;
    }
    case 'sed':
    case 'gsed':
    case 'perl':
    case 'ruby':
      noteAll(scope, editedInPlace(program, args));
      break;
    case 'dd':
      noteAll(
        scope,
        args.flatMap((word) => (word.shape.startsWith('of=') ? [after(word, 3)] : [])),
      );
      break;
    case 'sort':
      noteAll(scope, outputs(' -o --output ', '-k -t '));
      break;
    case 'curl':
      noteAll(scope, outputs(' -o --output ', '-X -H -d -u '));
      break;
    case 'wget':
      noteAll(scope, outputs(' -O --output-document '));
      break;
    case 'find':
      noteAll(scope, call.args.includes('-delete') ? [foundBy(args, call)] : []);
      break;
    case 'apply_patch':
    case 'applypatch':
      notePatch(scope, args[0] ?? call.input);
      break;
    case 'patch': {
      const options = scan(args, ' -p --strip -i --input -d --directory -o --output ');
      const inner = { ...scope, ...moveTo(scope, flagValue(options, ' -d --directory ')) };
      const target = flagValue(options, ' -o --output ') ?? options.operands[0];
      if (hasFlag(options, ' --dry-run ')) return;
      if (target) noteWrite(inner, target);
      else notePatchFile(inner, flagValue(options, ' -i --input '));
      break;
    }
    case 'git':
      noteGit(call, scope);
      break;
  }
}

/** The files that `sed -i` or `perl -i` rewrites. */
function editedInPlace(program: string, args: Word[]): Word[] {
  const sed = program.endsWith('sed');
  const scripts = sed ? ' -e --expression -f --file ' : ' -e -E ';
  // BSD sed takes the backup suffix as a word of its own.
  const words = args.filter((word, at) => !(sed && args[at - 1]?.text === '-i' && /^(\.\w+)?$/.test(word.text)));
  const options = scan(words, `${scripts}${sed ? '-l' : '-I -M -m -r'} `);
  if (!hasFlag(options, ' -i --in-place ')) return [];
  return options.operands.slice(hasFlag(options, scripts) ? 0 : 1);
}

function noteTransfer(scope: Scope, options: Options, moves = false): void {
  const sources = [...options.operands];
  const folder = flagValue(options, ' -t --target-directory ');
  const target = folder ?? (sources.length > 1 ? sources.pop() : literal('.'));
  if (!target || among(DEVICES, target.text)) return;
  const { reader } = scope;
  if (moves) noteAll(scope, sources, true);
  for (const path of pathsOf(scope, target)) {
    const into = folder || sources.length > 1 || target.text.endsWith('/') || statOf(path)?.isDirectory();
    for (const source of sources) {
      // A source that cannot be known still lands in the target folder.
      const origins = source.shape[0] === HOLE && !source.found ? [source.text] : pathsOf(scope, source);
      for (const origin of origins) {
        const inside = into && !hasFlag(options, ' -T ') && basename(source.text) !== '.';
        const queue = [[origin, inside ? resolve(path, basename(origin)) : path] as const];
        // A folder brings its files along.
        for (const [from, to] of queue) {
          noteWrite(scope, literal(to));
          if (!isAbsolute(from) || dirname(from) === from || !statOf(from)?.isDirectory()) continue;
          for (const { name } of entriesOf(from, reader)) queue.push([`${from}/${name}`, `${to}/${name}`]);
        }
      }
    }
  }
}

function notePatch(scope: Scope, patch: Word | undefined): void {
  spend(scope.reader, patch?.text.length ?? 0);
  const paths = patchPaths(patch?.text ?? '');
  noteAll(scope, paths.length > 0 ? paths.map(literal) : [unknown('')]);
}

function notePatchFile(scope: Scope, file: Word | undefined): void {
  if (!file || file.text === '-') {
    notePatch(scope, scope.input);
    return;
  }
  const { cwd: path, cwdKnown } = moveTo(scope, file);
  const stats = cwdKnown ? statOf(path) : undefined;
  const onDisk = stats?.isFile() && stats.size <= LIMITS.source;
  notePatch(scope, scope.reader.files.get(path) ?? (onDisk ? literal(readFileSync(path, 'utf8')) : undefined));
}

function noteGit(call: Invocation, outer: Scope): void {
  const { verb, args, place } = gitCall(call);
  if (!among(' rm mv restore checkout clean apply ', verb)) return;
  const scope = { ...outer, ...place };
  const options = scan(args, ' -s --source -b -B --orphan -e --exclude -p ');
  // Git matches globs itself, quoted or not.
  const paths = options.operands.map((word) => ({ ...word, glob: word.text.includes('*') }));
  if (hasFlag(options, ' -n --dry-run --cached --check --stat ')) return;
  if (verb === 'mv') noteTransfer(scope, options, true);
  else if (verb === 'apply') for (const file of paths.length > 0 ? paths : [undefined]) notePatchFile(scope, file);
  else if (verb === 'checkout') {
    const onDisk = (word: Word): boolean => word.glob || statOf(moveTo(scope, word).cwd) !== undefined;
    noteAll(
      scope,
      options.dashes === undefined
        ? paths.filter((word) => isKnown(word) && onDisk(word))
        : paths.slice(options.dashes),
      true,
    );
  } else if (!hasFlag(options, ' -S --staged ') || hasFlag(options, ' -W --worktree ')) noteAll(scope, paths, true);
}
