import { ByheartError } from '../base/errors.ts';
import { isTrue, localConfig } from './config.ts';
import type { Difference } from './difference.ts';
import type { Repo } from './locate.ts';
import { askGit, git, gitBytes, NO_PROMPTS, runGit, tryGit } from './run.ts';

/** Reads the `-z --raw` lines of diff-tree or log. */
export function parseRaw(output: string): [string, Difference][] {
  const blob = (mode?: string, oid?: string): string | undefined => (mode?.startsWith('100') ? oid : undefined);
  return Array.from(output.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g), (match) => [
    match[5] as string,
    { before: blob(match[1], match[3]), after: blob(match[2], match[4]) },
  ]);
}

/** The files that differ between two commits or trees, under `paths`. An absent side is empty. */
export function diffTrees(repo: Repo, from?: string, to?: string, paths: string[] = []): Map<string, Difference> {
  if (from === to) return new Map();
  const empty = EMPTY_TREE[(from ?? to ?? '').length] as string;
  const args = ['diff-tree', '-r', '-z', '--raw', '--no-renames', '--no-abbrev', from ?? empty, to ?? empty];
  return new Map(parseRaw(git(repo, [...args, '--', ...paths])));
}

/** By the length of an object id. */
const EMPTY_TREE: Record<number, string> = {
  40: '4b825dc642cb6eb9a060e54bf8d69288fbee4904',
  64: '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321',
};

export interface ObjectInfo {
  oid: string;
  type: string;
  size: number;
}

/** For each name, such as `HEAD:memory`, the object, or undefined when there is none. */
export function describeObjects(repo: Repo, names: string[]): (ObjectInfo | undefined)[] {
  if (!names.length) return [];
  const output = git(repo, ['cat-file', '--batch-check', '--buffer'], { input: `${names.join('\n')}\n` });
  return output.split('\n').map((line) => {
    const [, oid, type, size] = /^(\w+) (\w+) (\d+)$/.exec(line) ?? [];
    return oid && type ? { oid, type, size: Number(size) } : undefined;
  });
}

const BATCH_BYTES = 32 * 1024 * 1024;

/** The content of each blob, in order and a batch at a time. One larger than `limit` is never loaded: it is undefined. */
export function* readBlobs(repo: Repo, oids: string[], limit: number): Generator<Buffer | undefined, void> {
  const sizes = describeObjects(repo, oids).map((info, i) => {
    if (info) return info.size;
    throw new ByheartError('git', `The repository lacks object ${oids[i]}.`, 'Run `git fsck`, then fetch again.');
  });
  for (let start = 0, end = 0; start < oids.length; start = end) {
    const wanted: string[] = [];
    for (let bytes = 0; end < oids.length && bytes < BATCH_BYTES; end++) {
      if ((sizes[end] as number) > limit) continue;
      bytes += sizes[end] as number;
      wanted.push(`${oids[end]}\n`);
    }
    const output = gitBytes(repo, ['cat-file', '--batch', '--buffer'], { input: wanted.join('') });
    let position = 0;
    for (const size of sizes.slice(start, end)) {
      if (size > limit) {
        yield undefined;
        continue;
      }
      const body = output.indexOf(10, position) + 1;
      position = body + size + 1;
      yield output.subarray(body, body + size);
    }
  }
}

export function mergeBase(repo: Repo, a: string, b: string): string | undefined {
  return a === b ? a : askGit(repo, ['merge-base', a, b]);
}

export function isAncestor(repo: Repo, ancestor: string, commit: string): boolean {
  return mergeBase(repo, ancestor, commit) === ancestor;
}

/** In a partial clone, fetches what `tree` lacks in one request. Left alone, git would make one request a file. */
export function completePartialClone(repo: Repo, tree: string): void {
  const promisor = Object.entries(localConfig(repo)).find(([key, value]) => key.endsWith('.promisor') && isTrue(value));
  if (!promisor) return;
  const listing = tryGit(repo, ['rev-list', '--objects', '--no-walk', '--missing=print', tree]) ?? '';
  const missing = listing.match(/(?<=^\?)\w+$/gm);
  if (!missing) return;
  const remote = promisor[0].slice('remote.'.length, -'.promisor'.length);
  const flags = ['--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--filter=blob:none', '--stdin'];
  const result = runGit(repo, ['-c', 'fetch.negotiationAlgorithm=noop', 'fetch', ...flags, remote], {
    input: `${missing.join('\n')}\n`,
    env: NO_PROMPTS,
    timeout: 20_000,
  });
  if (result.ok) return;
  throw new ByheartError(
    'remote',
    `This partial clone could not fetch the memory files from ${remote}.`,
    'Run `git fetch` to see why.',
  );
}
