import { ByheartError } from '../base/errors.ts';
import { withoutLogin } from './config.ts';
import type { Repo } from './locate.ts';
import { type GitResult, NO_PROMPTS, runGit } from './run.ts';
import { lockingRefs } from './update-ref.ts';

/** A repository and one of its remotes. */
export interface Link {
  repo: Repo;
  remote: string;
  /** Nobody is watching: nothing may ask for a login, and nothing may wait for ever. */
  unattended?: boolean;
}

export const UNATTENDED_TIMEOUT_MS = 120_000;

export function trackingOf({ remote }: Link, branch: string): string {
  return `refs/remotes/${remote}/${branch}`;
}

function talk(link: Link, branch: string, args: string[]): GitResult {
  const options = link.unattended ? { env: NO_PROMPTS, timeout: UNATTENDED_TIMEOUT_MS } : {};
  return lockingRefs(link.repo, { refs: [trackingOf(link, branch)] }, () => runGit(link.repo, args, options));
}

/** Updates the branch's remote-tracking ref and nothing else. False when the remote has no such branch. */
export function fetchBranch(link: Link, branch: string): boolean {
  const flags = [
    '--quiet',
    '--no-tags',
    '--no-write-fetch-head',
    '--recurse-submodules=no',
    '--no-auto-gc',
    '--refmap=',
  ];
  const refspec = `+refs/heads/${branch}:${trackingOf(link, branch)}`;
  const result = talk(link, branch, ['fetch', ...flags, '--', link.remote, refspec]);
  if (result.ok) return true;
  if (result.stderr.includes("couldn't find remote ref")) return false;
  throw new ByheartError('remote', `Could not fetch from ${link.remote}: ${withoutLogin(result.stderr)}`);
}

/** Never forces. False when the branch has moved on. */
export function pushCommit(link: Link, commit: string, branch: string): boolean {
  const flags = ['--porcelain', '--no-verify', '--no-follow-tags', '--recurse-submodules=no'];
  const result = talk(link, branch, ['push', ...flags, '--', link.remote, `${commit}:refs/heads/${branch}`]);
  if (result.ok) return true;
  if (/\[rejected\]|failed to update ref/.test(String(result.stdout))) return false;
  throw new ByheartError('remote', `Could not push to ${link.remote}: ${withoutLogin(result.stderr)}`);
}
