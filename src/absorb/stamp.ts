import { digest } from '../base/hash.ts';
import type { MemoryRecord } from '../record/schema.ts';

/** The three parts of `absorbed.digest`. The last two show whether a person has changed the record since. */
export interface Stamp {
  key: string;
  text: string;
  paths: string;
}

export function stampOf(key: string, text: string, paths: string[] = []): Stamp {
  return { key, text: digest(text.replace(/\s+/g, ' ').trim()), paths: digest(paths.join('\n')) };
}

export function printStamp({ key, text, paths }: Stamp): string {
  return `${key}.${text}.${paths}`;
}

export function readStamp(record: MemoryRecord): Stamp {
  const [key = '', text = '', paths = ''] = record.absorbed?.digest.split('.') ?? [];
  return { key, text, paths };
}

const OWN_FIELDS = ['id', 'type', 'kind', 'status', 'source', 'text', 'triggers', 'evidence', 'absorbed', 'captured'];

/** What a person changed. `other` is anything that they added, such as a gate or an alias. */
export function editsOf(record: MemoryRecord): { text: boolean; paths: boolean; other: boolean } {
  const { paths, ...triggers } = record.triggers ?? {};
  const [then, now] = [readStamp(record), stampOf('', record.text, paths)];
  const other = Object.keys(triggers).length > 0 || Object.keys(record).some((field) => !OWN_FIELDS.includes(field));
  return { text: then.text !== now.text, paths: then.paths !== now.paths, other };
}
