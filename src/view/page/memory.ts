import type { ViewData, ViewRecord } from '../model.ts';

export const data: ViewData = JSON.parse(document.getElementById('data')?.textContent ?? '');

export function groupBy<T>(items: Iterable<T>, keysOf: (item: T) => string[] | undefined): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    for (const key of keysOf(item) ?? []) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

const byId = groupBy(data.records, (record) => [record.id]);

/** An id has two versions while both sides of a sync have changed it. */
export function versionsOf(id: string | undefined): ViewRecord[] {
  return byId.get(id ?? '') ?? [];
}

export function anchorOf(record: ViewRecord): string {
  const version = versionsOf(record.id).indexOf(record);
  return version ? `${record.id}/${version}` : record.id;
}

export const successors = groupBy(data.records, (record) => record.supersedes);
export const opponents = groupBy(data.records, (record) => record.contradicts);
export const children = groupBy(data.records, (record) => (record.parent ? [record.parent] : undefined));
/** An `unshared` concern names only the first few of its records, so it marks none. */
export const concerns = groupBy(data.concerns, ({ kind, ids }) => (kind === 'unshared' ? undefined : ids));
