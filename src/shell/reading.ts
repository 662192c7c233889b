import type { Word } from './word.ts';

/** One program that would run. */
export interface Invocation {
  /** The base name, or the source text where the name cannot be known. */
  program: string;
  /** Unquoted. A word that cannot be known keeps its source text. */
  args: string[];
  /** The program and then its arguments; `isKnown` tells which of them can be taken literally. */
  words: [Word, ...Word[]];
  cwd: string;
  /** False after a `cd` that cannot be followed: `cwd` is then only the last folder known. */
  cwdKnown: boolean;
  /** The variables that the command line sets for it. */
  env: ReadonlyMap<string, Word>;
  /** What the command line feeds to its standard input. */
  input: Word | undefined;
  /** The conditions it runs under, as a path: whenever it runs, so did each earlier call whose path starts this one. */
  condition: string;
}

export interface Reading {
  invocations: Invocation[];
  /** Absolute paths that would be created, changed, moved or deleted. */
  writes: string[];
  /** Those of `writes` that are folders removed, moved or changed whole. */
  trees: string[];
  /** A file command has a target that cannot be known, so `writes` is incomplete. */
  writesUnknown: boolean;
  /** Everything in it plainly only reads. */
  readOnly: boolean;
  /** Some of it did not parse, is past a limit, or runs a program that cannot be known. */
  unclear: boolean;
  /** The text that makes it unclear. */
  doubts: string[];
  cwd: string;
}

export type Match = 'yes' | 'maybe' | 'no';

export function either(a: Match, b: Match): Match {
  return a === 'yes' || b === 'no' ? a : b;
}

export function both(a: Match, b: Match): Match {
  return a === 'no' || b === 'yes' ? a : b;
}

export const LIMITS = {
  /** Characters in a command line. */
  source: 1_000_000,
  /** Levels of compound commands, substitutions and wrappers. */
  depth: 64,
  /** Steps of reading: a command costs 200 and each character of an expanded word 1. */
  work: 4_000_000,
  /** Folder entries looked at for globs and `find`. */
  entries: 10_000,
  /** Commands looked back over to tell which branch each git command is on. */
  looks: 20_000,
};
