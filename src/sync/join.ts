import { writeCommit } from '../git/commit.ts';
import type { Identity } from '../git/identity.ts';
import type { Repo } from '../git/locate.ts';
import { mergeBase } from '../git/objects.ts';
import { compareSides } from '../store/divergence.ts';
import { commitMessage } from '../store/message.ts';
import { type Resolution, resolveForks } from './resolve.ts';

/** Who makes a commit. It is asked for only then, so that a clone with no identity can still receive memory. */
export type Author = () => { identity: Identity; capturedBy: string };

/** A merge that is worked out and not yet written. */
export interface Joining extends Resolution {
  ours: string;
  theirs: string;
  /** Undefined for histories that were started separately. */
  base: string | undefined;
}

export function planJoin(repo: Repo, ours: string, theirs: string): Joining {
  const base = mergeBase(repo, ours, theirs);
  const forks = base === ours || base === theirs ? new Map() : compareSides(repo, base, ours, theirs);
  return { ours, theirs, base, ...resolveForks(repo, forks, theirs) };
}

/** A commit that holds both sides. Theirs is the first parent, so `--first-parent` follows the shared branch. */
export function commitJoin(repo: Repo, { ours, theirs, base, files }: Joining, author: Author): string {
  if (base === ours) return theirs;
  if (base === theirs) return ours;
  const { identity, capturedBy } = author();
  const message = commitMessage({ action: 'merge', subject: `the saves of ${identity.person}`, capturedBy });
  return writeCommit(repo, { parents: [theirs, ours], files, message, identity }).oid;
}

export function join(repo: Repo, ours: string | undefined, theirs: string, author: Author): string {
  return ours ? commitJoin(repo, planJoin(repo, ours, theirs), author) : theirs;
}
