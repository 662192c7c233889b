import type { Progress } from '../base/progress.ts';
import type { Repo } from '../git/locate.ts';
import { ANALYZER_VERSION } from '../search/analyze.ts';
import { closeShelf, INDEX_VERSION, openShelf, type Shelf } from '../search/shelf.ts';
import { codeFolder } from './place.ts';

/** The last number rises with any change to which files are indexed, or to how they are cut and described. */
export const CODE_VERSION: string = `${INDEX_VERSION}.${ANALYZER_VERSION}.1`;

/** `commit` is absent while a large update is under way. */
export type CodeShelf = Shelf<{ commit?: string }>;

export interface Opened {
  shelf: CodeShelf;
  /** Why the index is behind, or was not stored. */
  warning?: string;
}

/** The stored index, if it is a whole one. */
export function openCodeShelf(repo: Repo): CodeShelf | undefined {
  const shelf: CodeShelf | undefined = openShelf(codeFolder(repo), CODE_VERSION);
  if (!shelf || shelf.state.commit) return shelf;
  closeShelf(shelf);
  return undefined;
}

export async function openCodeIndex(repo: Repo, commit: string, progress?: Progress): Promise<Opened> {
  const shelf = openCodeShelf(repo);
  if (shelf?.state.commit === commit) return { shelf };
  if (shelf) closeShelf(shelf);
  return (await import('./update.ts')).updateCodeIndex(repo, commit, progress);
}
