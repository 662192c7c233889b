import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { attempt, isFile } from '../base/files.ts';
import type { ActionKind } from '../record/standing.ts';
import type { Match, Reading } from '../shell/index.ts';
import { fits } from '../shell/wildcard.ts';

/** What a tool call would do, in the terms that triggers use. */
export interface Action {
  tools: string[];
  reading?: Reading;
  readOnly: boolean;
  /** Absolute, both as given and with links followed. */
  targets: string[];
  /** The same from the repository root, with forward slashes. Those outside it start with `../`. */
  paths: string[];
  /** Those of `paths` that are folders taken whole. */
  trees: string[];
  matches(kind: ActionKind, pattern: string): Match;
}

export interface Call {
  names: string[];
  command?: string;
  writes: string[];
  readOnly: boolean;
}

/** Loads the shell parser and the glob matcher only for a call that needs them. */
export async function readAction(call: Call, cwd: string, root: string | undefined): Promise<Action> {
  const shell = call.command === undefined ? undefined : await import('../shell/index.ts');
  const reading = shell?.readCommand(call.command ?? '', cwd);
  const spellings = (given: string[]): string[] => [...new Set(given.flatMap((path) => [followLinks(path), path]))];
  const fromRoot = (path: string): string => relative(root ?? cwd, path).replaceAll(sep, '/');
  const targets = spellings([...call.writes, ...(reading?.writes ?? [])]);
  const paths = targets.map(fromRoot);
  const inside = paths.filter((path) => !path.startsWith('../'));
  const trees = spellings(reading?.trees ?? []).map(fromRoot);
  const globs = paths.length ? await import('./glob.ts') : undefined;
  const tools = call.names.map((name) => name.toLowerCase());
  const matches = (kind: ActionKind, pattern: string): Match => {
    if (kind === 'commands') return reading && shell ? shell.matchCommand(pattern, reading) : 'no';
    if (kind === 'tools') return tools.some((name) => fits(pattern.toLowerCase(), name)) ? 'yes' : 'no';
    if (
      inside.some((path) => globs?.matchesPath(pattern, path)) ||
      trees.some((tree) => globs?.liesUnder(pattern, tree))
    )
      return 'yes';
    return (reading?.unclear || reading?.writesUnknown) && mentions(call.command ?? '', pattern) ? 'maybe' : 'no';
  };
  return { tools: call.names, reading, readOnly: reading?.readOnly ?? call.readOnly, targets, paths, trees, matches };
}

/** For a command whose targets cannot be known: whether its text holds the plain start of a glob. */
function mentions(command: string, pattern: string): boolean {
  const start = (pattern.split(/[*?{[]/, 1)[0] as string).replace(/^\.?\/|\/$/g, '');
  return start.length > 2 && command.includes(start);
}

/** The real path of a file that may not exist yet. */
function followLinks(path: string, depth = 0): string {
  const real = depth || attempt(() => isFile(path)) ? attempt(() => realpathSync.native(path)) : undefined;
  return (
    real ?? (dirname(path) === path || depth > 64 ? path : join(followLinks(dirname(path), depth + 1), basename(path)))
  );
}
