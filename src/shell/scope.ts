import type { SyntaxNode } from 'unbash';
import { type Invocation, LIMITS, type Reading } from './reading.ts';
import { type Place, unknown, type Word } from './word.ts';

/** What one reading of a command line has found so far. */
export interface Reader {
  reading: Reading;
  source: string;
  /** What is left of the limits. */
  work: number;
  entries: number;
  depth: number;
  conditions: number;
  functions: Map<string, SyntaxNode>;
  /** The text of files that the line itself writes, so that running one is seen through. */
  files: Map<string, Word>;
}

/** The state of one shell. */
export interface Scope extends Place, Pick<Invocation, 'env' | 'input' | 'condition'> {
  reader: Reader;
  /** Every variable is a list, as arrays and `$@` are. */
  variables: Map<string, Word[]>;
  /** The stack of `pushd`. */
  folders: Place[];
}

/** Gives up the whole reading; `readCommand` catches it. */
export function spend(reader: Reader, work: number): void {
  reader.work -= work;
  if (reader.work < 0 || reader.depth > LIMITS.depth) throw new RangeError('past the limits of a reading');
}

export function deeper<T>(reader: Reader, read: () => T): T {
  reader.depth++;
  spend(reader, 100);
  const result = read();
  reader.depth--;
  return result;
}

export function doubt({ reading }: Reader, text: string): void {
  reading.unclear = true;
  reading.readOnly = false;
  if (!reading.doubts.includes(text)) reading.doubts.push(text);
}

export function subshell(scope: Scope, changes?: Partial<Scope>): Scope {
  spend(scope.reader, scope.variables.size);
  return { ...scope, variables: new Map(scope.variables), ...changes };
}

/** Reads code that may not run. Whatever it changes is unknown afterwards. */
export function perhaps(scope: Scope, read: (inner: Scope) => void): void {
  const inner = subshell(scope, { condition: `${scope.condition}${scope.reader.conditions++}/` });
  read(inner);
  for (const [name, value] of inner.variables) {
    if (scope.variables.get(name) !== value) forget(scope, name);
  }
  if (inner.cwd !== scope.cwd || !inner.cwdKnown) scope.cwdKnown = false;
}

export function forget(scope: Scope, name: string): void {
  scope.variables.set(name, [unknown(`$${name}`)]);
}
