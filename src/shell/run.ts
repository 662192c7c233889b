import type { SyntaxNode } from 'unbash';
import { applyBuiltin } from './builtins.ts';
import { followAlias } from './git-alias.ts';
import { outputOf } from './output.ts';
import { onlyReads } from './read-only.ts';
import type { Invocation } from './reading.ts';
import { deeper, doubt, type Scope, spend } from './scope.ts';
import { walk } from './walk.ts';
import { HOLE, isKnown, programName, type Word } from './word.ts';
import { unwrap } from './wrappers.ts';
import { noteFileCommand } from './writes.ts';

/** Records one simple command and all that it would run in turn. Returns what it prints where that is plain. */
export function run(words: Word[], scope: Scope): Word | undefined {
  const [name, ...rest] = words;
  if (!name) return undefined;
  const { reader, cwd, cwdKnown, env, input, condition } = scope;
  const { reading } = reader;
  // `$DIR/git` is still git.
  const named = !programName(name.shape).includes(HOLE);
  const call: Invocation = {
    program: named ? programName(name.shape) : name.text,
    args: rest.map((word) => word.text),
    words: [name, ...rest],
    cwd,
    cwdKnown,
    env,
    input,
    condition,
  };
  spend(reader, 100 + words.length);
  reading.invocations.push(call);
  return deeper(reader, () => {
    const body = reader.functions.get(name.text);
    if (body) return callFunction(name.text, body, rest, scope);
    if (!named) {
      // A lone `$CMD` may have been filled anywhere in the line.
      doubt(reader, rest.length === 0 ? reader.source : words.map((word) => word.text).join(' '));
      return undefined;
    }
    if (applyBuiltin(call, scope)) return undefined;
    if (call.program === 'git' && followAlias(call, scope)) return undefined;
    // A script called `./test` is not the system's program of that name.
    const local = name.text.includes('/') && !(isKnown(name) && name.text.includes('/bin/'));
    if (reading.readOnly && (local || !onlyReads(call))) reading.readOnly = false;
    noteFileCommand(call, scope);
    unwrap(call, scope);
    return outputOf(call, scope);
  });
}

function callFunction(name: string, body: SyntaxNode, args: Word[], scope: Scope): Word | undefined {
  const { functions } = scope.reader;
  const outer = scope.variables.get('@');
  // Inside itself the name reads as a program, which ends any recursion.
  functions.delete(name);
  scope.variables.set('@', args);
  const output = walk(body, scope);
  if (outer) scope.variables.set('@', outer);
  else scope.variables.delete('@');
  functions.set(name, body);
  return output;
}
