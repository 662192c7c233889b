import type { Excerpt } from './extract.ts';
import type { Form } from './sources.ts';

/** A file, or some lines of it, that gave no record. */
export interface Skipped {
  file: string;
  lines?: string;
  reason: string;
  /** Whether something is wrong, as opposed to a decision that does not hold. */
  fault: boolean;
}

/** What a set of files says now. */
export interface Harvest {
  excerpts: (Excerpt & { asked?: Form; url?: string })[];
  /** The files that were read. */
  files: string[];
  skipped: Skipped[];
  /** Whether the run speaks for `file`, so that what `excerpts` lacks of it is no longer there. `record` is a path in the store. */
  covers: (file: string, record: string) => boolean;
}
