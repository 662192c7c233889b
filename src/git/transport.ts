import { ByheartError } from '../base/errors.ts';
import { withoutLogin } from './config.ts';
import type { Repo } from './locate.ts';
import { trackingOf } from './refs.ts';
import { type GitResult, NO_PROMPTS, runGit, tryGit } from './run.ts';
import { lockingRefs } from './update-ref.ts';

/** A repository and one of its remotes. */
export interface Link {
  repo: Repo;
  remote: string;
  /** Nobody is watching: nothing may ask for a login, and nothing may wait for ever. */
  unattended?: boolean;
}

/** `raced`: the branch moved, or someone was moving it. `refused`: the host took the commits and said no. */
export interface Pushed {
  outcome: 'pushed' | 'raced' | 'refused';
  /** In git's and the host's words. */
  reason: string;
}

const UNATTENDED_MS = 120_000;
const MAX_REASON = 600;
/** One more is git's own "infinite", which would deepen the code's history too. */
const FULL_DEPTH = 2 ** 31 - 2;

/**
 * Updates the branch's remote-tracking ref and nothing else. False when the remote has no such branch.
 * `deepen` fetches the part of this one branch that a shallow fetch left out.
 */
export function fetchBranch(link: Link, branch: string, deepen = false): boolean {
  const flags = ['--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--no-auto-gc', '--no-prune'];
  if (deepen) flags.push(`--depth=${FULL_DEPTH}`);
  const refspec = `+refs/heads/${branch}:${trackingOf(link, branch)}`;
  const result = talk(link, branch, ['fetch', ...flags, '--refmap=', '--', link.remote, refspec]);
  if (result.ok) return true;
  if (result.stderr.includes("couldn't find remote ref")) return false;
  throw failure(`fetch from ${link.remote}`, result);
}

/** Never forces, and sends no other ref. With no commit, deletes the branch. */
export function pushBranch(link: Link, branch: string, commit: string | undefined): Pushed {
  // The project's pre-push hook is there for its code.
  const flags = ['--porcelain', '--no-verify', '--no-follow-tags', '--recurse-submodules=no'];
  const args = ['push', ...flags, '--', link.remote, `${commit ?? ''}:refs/heads/${branch}`];
  const result = talk(link, branch, ['-c', `remote.${link.remote}.mirror=false`, ...args]);
  if (result.ok) return { outcome: 'pushed', reason: '' };
  const verdict = /^!\t.*\t(\[(?:remote )?rejected\].*)/m.exec(String(result.stdout))?.[1];
  if (!verdict) throw failure(`push to ${link.remote}`, result);
  const raced = /^\[rejected\]|failed to (update ref|lock)|cannot lock ref|incorrect old value|already exists/;
  return { outcome: raced.test(verdict) ? 'raced' : 'refused', reason: inShort(`${verdict}\n${result.stderr}`) };
}

function talk(link: Link, branch: string, args: string[]): GitResult {
  const options = link.unattended ? { env: unattendedEnv(link.repo), timeout: UNATTENDED_MS } : {};
  const refs = [trackingOf(link, branch), 'shallow'];
  return lockingRefs(link.repo, { refs }, () => runGit(link.repo, args, options));
}

/** The timeout ends only git itself, so its helpers are told to give up on a silent host too. */
function unattendedEnv(repo: Repo): Record<string, string> {
  const ownSsh = process.env.GIT_SSH_COMMAND || process.env.GIT_SSH || tryGit(repo, ['config', 'core.sshCommand']);
  return {
    ...NO_PROMPTS,
    GIT_HTTP_LOW_SPEED_LIMIT: '1',
    GIT_HTTP_LOW_SPEED_TIME: '60',
    ...(!ownSsh && { GIT_SSH_COMMAND: 'ssh -o BatchMode=yes -o ConnectTimeout=30 -o ServerAliveInterval=20' }),
  };
}

/** The first that matches git's message gives the cause and the next step. */
const CAUSES: [RegExp, string, string][] = [
  [
    /Authentication failed|could not read (Username|Password)|Permission denied \(|error: 401/,
    'the login is missing or was refused',
    'Renew your git login for that host, then sync again.',
  ],
  [
    /Host key verification failed/,
    'the host is not known to ssh',
    'Run `git fetch` in a terminal and check its key, then sync again.',
  ],
  [
    /error: 403|denied|not allowed|read.only/i,
    'this login has no permission',
    'Ask for access, or use another remote with `byheart sync --remote NAME`.',
  ],
  [
    /not found|does not appear to be a git repository/i,
    'the repository was not found',
    'Check its URL, and that your login may see it.',
  ],
  [
    /timed out|too slow|resolve host|connect|hung up|Empty reply|early EOF|RPC failed|Recv failure/i,
    'the connection failed',
    'Sync again when the host can be reached.',
  ],
];

function failure(what: string, { stderr }: GitResult): ByheartError {
  const [, cause = 'git failed', next = 'Mend that, then sync again.'] =
    CAUSES.find(([sign]) => sign.test(stderr)) ?? [];
  return new ByheartError('remote', `Could not ${what}: ${cause} (${inShort(stderr)}).`, next);
}

/** A host's words end up in a terminal and in the briefing, so they become one plain line with no login. */
function inShort(output: string): string {
  const lines = output.split('\n').filter((line) => !/^(hint:|error: failed to push some refs|remote:\s*$)/.test(line));
  const text = withoutLogin(lines.join(' ')).replace(/[\s\p{Cc}]+/gu, ' ');
  return text.trim().slice(0, MAX_REASON);
}
