import { ByheartError } from '../base/errors.ts';
import { isFile, listFolder, readText } from '../base/files.ts';
import type { Repo } from './locate.ts';
import { git, runGit } from './run.ts';

/** The worktree that has the branch `ref` checked out, if any. */
export function checkoutOf(repo: Repo, ref: string): string | undefined {
  if (!ref.startsWith('refs/heads/')) return undefined;
  const { commonDir } = repo;
  const heads = ['HEAD', ...listFolder(`${commonDir}/worktrees`).map((name) => `worktrees/${name}/HEAD`)];
  const named = heads.some((head) => readText(`${commonDir}/${head}`)?.trim() === `ref: ${ref}`);
  // Under reftable the HEAD files say nothing.
  if (!named && !isFile(`${commonDir}/reftable/tables.list`)) return undefined;
  for (const worktree of git(repo, ['worktree', 'list', '--porcelain', '-z']).split('\0\0')) {
    const [first = '', ...lines] = worktree.split('\0');
    const usable = lines.includes(`branch ${ref}`) && !lines.some((line) => line.startsWith('prunable'));
    if (usable) return first.slice('worktree '.length);
  }
  return undefined;
}

/** Takes a checkout's index and files from one commit to another, keeping uncommitted edits. */
export function moveCheckout(folder: string, from: string, to: string): void {
  // A relative core.hooksPath would resolve inside the memory checkout, and nothing there may run.
  const quiet = ['-c', 'core.hooksPath=/dev/null'];
  runGit(folder, [...quiet, 'update-index', '-q', '--refresh']);
  const result = runGit(folder, [...quiet, 'read-tree', '-m', '-u', from, to]);
  if (result.ok) return;
  const message = `The memory branch is checked out in ${folder}, and this change does not fit there: ${result.stderr}`;
  throw new ByheartError('busy', message, 'Commit or discard your edits there, and try again.');
}
