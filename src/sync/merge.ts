import { type FileChange, writeCommit } from '../git/commit.ts';
import type { Repo } from '../git/locate.ts';
import { readBlobs } from '../git/objects.ts';
import { mergeFile, rivalOf } from '../record/merge.ts';
import { decodeFile } from '../record/parse.ts';
import { MAX_RECORD_BYTES } from '../record/vocabulary.ts';
import type { Fork } from '../store/divergence.ts';

export interface Resolution {
  /** What their tree needs in order to hold our changes too. */
  files: FileChange[];
  /** The files that both sides changed. */
  contested: string[];
  /** Of those, the ones whose two versions were both kept. */
  clashes: string[];
}

/** Decides each file that differs. An edit beats a deletion, and nothing is ever marked up as a conflict. */
export function resolveForks(repo: Repo, forks: Map<string, Fork>): Resolution {
  const resolution: Resolution = { files: [], contested: [], clashes: [] };
  const edited: [string, Fork][] = [];
  for (const [path, fork] of forks) {
    const { base, ours, theirs } = fork;
    if (ours === base || ours === theirs) continue;
    if (theirs !== base) resolution.contested.push(path);
    if (theirs === base || !theirs) resolution.files.push({ path, oid: ours });
    else if (ours) edited.push([path, fork]);
  }
  const oids = edited.flatMap(([, { base, ours, theirs }]) => [base, ours, theirs].filter((oid) => oid !== undefined));
  const contents = readBlobs(repo, oids, MAX_RECORD_BYTES);
  const next = (): string | undefined => decodeFile(contents.next().value as Buffer | undefined).value;
  for (const [path, fork] of edited) {
    const [base, ours, theirs] = [fork.base && next(), next(), next()];
    const content = ours && theirs && mergeFile(path, { base, ours, theirs });
    if (content) {
      if (content !== theirs) resolution.files.push({ path, content });
      continue;
    }
    resolution.clashes.push(path);
    resolution.files.push({ oid: fork.ours, ...rivalOf(path, fork.ours as string, { ours, theirs }) });
  }
  return resolution;
}
export { writeCommit };
