import { ByheartError } from '../base/errors.ts';
import type { Difference } from '../git/difference.ts';
import { Refs } from '../git/refs.ts';
import { git } from '../git/run.ts';
import { MEMORY_FOLDER, typeOfPath } from '../record/paths.ts';
import { takeSnapshot } from './snapshot.ts';
import { isMemoryCheckout, readTips, type Store } from './stores.ts';

/** `before` is the first parent's blob. */
export interface TouchedFile extends Difference {
  path: string;
}

export interface Commit {
  oid: string;
  parents: string[];
  /** `Name <email>`. */
  author: string;
  committer: string;
  /** When it was authored, in ISO form with the author's offset. */
  date: string;
  /** When it was committed, which a rebase or squash makes later. */
  committed: string;
  subject: string;
  /** As git parses them, by key in lower case. Empty for a commit made by hand. */
  trailers: Map<string, string[]>;
  /** The record files that it changed. For a merge, only those that differ from every parent. */
  files: TouchedFile[];
}

export interface HistoryOptions {
  /** Only the commits that touch these files or folders. By default, `memory/`. */
  paths?: string[];
  /** Commit ids to start from; one with `^` before it is left out with its ancestors. By default, `liveTips`. */
  revisions?: string[];
  /** Further options of `git log`, such as `--max-count=20`. */
  flags?: string[];
}

/** The commits whose content a store shows: its own tip and, while the two differ, the remote's. */
export function liveTips(store: Store): string[] {
  const tips = readTips(store);
  if (store.kind === 'branch') {
    const refs = new Refs(store.repo);
    const head = isMemoryCheckout(refs) ? undefined : refs.resolve('HEAD');
    return head ? [head] : [];
  }
  const { tip, other } = takeSnapshot(store, tips);
  return [tip, other].filter((commit) => commit !== undefined);
}

/** NUL is the one character that no name, subject or path can hold. */
const FIELDS = ['%H', '%P', '%an <%ae>', '%cn <%ce>', '%aI', '%cI', '%s', '%(trailers:only,unfold)'];

/** Each of these overrides a setting that would change what `git log` prints. */
const PLAIN = [
  ...['-c', 'log.follow=false', '-c', 'trailer.separators=:', '--literal-pathspecs', 'log'],
  ...['--no-show-signature', '--no-notes', '--no-color', '--no-renames', '--no-abbrev', '--encoding=UTF-8', '--root'],
];

/** A store's commits that touch its memory, newest first, from one git call. */
export function readHistory(store: Store, options: HistoryOptions = {}): Commit[] {
  const { paths = [MEMORY_FOLDER], revisions = liveTips(store), flags = [] } = options;
  if (revisions.every((revision) => revision.startsWith('^')) || !paths.length) return [];
  const shape = ['-z', '--raw', '-c', '--full-history', `--format=${FIELDS.join('%x00')}`];
  return parseLog(git(store.repo, [...PLAIN, ...shape, ...flags, '--end-of-options', ...revisions, '--', ...paths]));
}

function parseLog(output: string): Commit[] {
  const tokens = output.split('\0');
  const commits: Commit[] = [];
  for (let i = 0; i < tokens.length; ) {
    const token = (tokens[i] as string).trimStart();
    if (!token) i++;
    else if (token.startsWith(':')) {
      const path = tokens[i + 1] as string;
      const file = typeOfPath(path) && parseChange(token, path);
      if (file && file.before !== file.after) commits.at(-1)?.files.push(file);
      i += 2;
    } else {
      commits.push(parseCommit(token, tokens.slice(i + 1, i + FIELDS.length)));
      i += FIELDS.length;
    }
  }
  return commits;
}

/** One colon for each parent, then the modes and the blobs of the parents and of the commit. */
function parseChange(line: string, path: string): TouchedFile {
  const parents = line.lastIndexOf(':') + 1;
  const words = line.slice(parents).split(' ');
  const blob = (side: number): string | undefined =>
    words[side]?.startsWith('100') ? words[side + parents + 1] : undefined;
  return { path, before: blob(0), after: blob(parents) };
}

function parseCommit(oid: string, fields: string[]): Commit {
  if (!/^[0-9a-f]+$/.test(oid)) throw new ByheartError('git', 'git log printed something other than commits.');
  const [parents = '', author = '', committer = '', date = '', committed = '', subject = '', block = ''] = fields;
  const trailers = new Map<string, string[]>();
  for (const line of block.split('\n').filter(Boolean)) {
    const colon = line.indexOf(':');
    const key = line.slice(0, colon).toLowerCase();
    if (!trailers.has(key)) trailers.set(key, []);
    trailers.get(key)?.push(line.slice(colon + 1).trim());
  }
  const parentIds = parents.split(' ').filter(Boolean);
  return { oid, parents: parentIds, author, committer, date, committed, subject, trailers, files: [] };
}
