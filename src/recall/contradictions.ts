import { type Catalog, compare, type Memory } from './catalog.ts';

/** The other active records that disagree with this one. None when it is not active itself. */
export function rivalsOf(catalog: Catalog, memory: Memory): Memory[] {
  if (catalog.disputed?.has(memory.record.id) === false) return [];
  const { id, key, text, branch, supersedes = [], contradicts = [] } = memory.record;
  const related = [
    ...(key ? catalog.tagged('key', key.toLowerCase()) : []),
    ...supersedes.flatMap((target) => catalog.tagged('supersedes', target)),
    // Still active on both ends when an agent's inference claims to replace what a person said.
    ...supersedes.flatMap((target) => catalog.byId(target)),
    ...catalog.tagged('supersedes', id),
  ].filter(({ record }) => record.text !== text && record.branch === branch);
  const declared = [
    ...contradicts.flatMap((target) => catalog.byId(target)),
    ...catalog.tagged('contradicts', id),
    ...(memory.mark === 'clash' ? catalog.tagged('path', memory.path).filter(({ mark }) => mark === 'clash') : []),
  ];
  const rivals = [...new Set([...related, ...declared])].filter((other) => other !== memory && catalog.isActive(other));
  return rivals.length && catalog.isActive(memory) ? rivals.sort(compare) : [];
}
