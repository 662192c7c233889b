import { type RankOptions, rank } from '../search/rank.ts';
import type { Catalog, Memory } from './catalog.ts';
import type { Item } from './render.ts';

export const MOST_RANKED = 5;

export interface Ranked extends Item {
  score: number;
  matched: string[];
}

export function ranked(
  catalog: Catalog,
  query: string,
  options: Omit<RankOptions, 'accept'>,
  accept: (memory: Memory) => boolean,
): Ranked[] {
  const hits = rank(catalog.index, query, { ...options, accept: (doc) => accept(catalog.memory(doc)) });
  return hits.map(({ doc, score, matched }) => {
    const why = matched.length ? `matches ${matched.slice(0, 5).join(', ')}` : 'related wording';
    return { memory: catalog.memory(doc), why, score, matched };
  });
}

/** The few records worth interrupting for, often none. */
export function recalled(catalog: Catalog, text: string, hints?: string): Ranked[] {
  return ranked(catalog, text, { limit: MOST_RANKED, quiet: true, hints }, (memory) => catalog.applies(memory));
}

/** What a prompt brings: keyword triggers, then ranked recall. */
export function forPrompt(catalog: Catalog, prompt: string, hints?: string): Item[] {
  const triggered = byLiteral(catalog, 'keywords', prompt);
  const taken = new Set(triggered.map(({ memory }) => memory));
  return [...triggered, ...recalled(catalog, prompt, hints).filter(({ memory }) => !taken.has(memory))];
}

/** The records with a keyword or error trigger that `text` holds, directives first. */
export function byLiteral(catalog: Catalog, field: 'keywords' | 'errors', text: string): Item[] {
  const literals = catalog.index.values(field);
  const lower = literals.length ? text.toLowerCase() : '';
  const items = new Map<Memory, Item>();
  for (const literal of literals.filter((candidate) => holds(field, lower, candidate)).sort()) {
    const why = `${field === 'keywords' ? 'keyword' : 'error'} "${literal}"`;
    for (const memory of catalog.tagged(field, literal))
      if (catalog.applies(memory)) items.set(memory, { memory, why });
  }
  const isDirective = ({ memory }: Item): number => Number(memory.record.type === 'directive');
  return [...items.values()].sort((a, b) => isDirective(b) - isDirective(a));
}

/** Both in lower case. A keyword must start a word, and a short one end it too: `api` is not in `rapid`, nor `go` in `good`. */
export function holds(field: 'keywords' | 'errors', text: string, literal: string): boolean {
  let at = text.indexOf(literal);
  if (field === 'errors' || at < 0) return at >= 0;
  const joins = (a: string | undefined, b: string | undefined): boolean => /^[a-z0-9]{2}$/.test(`${a}${b}`);
  for (; at >= 0; at = text.indexOf(literal, at + 1)) {
    const end = at + literal.length;
    const mayRunOn = literal.length > 3 && !/\d$/.test(literal);
    const ends = mayRunOn || !joins(literal.at(-1), text[end]) || (text[end] === 's' && !joins('s', text[end + 1]));
    if (ends && !joins(text[at - 1], literal[0])) return true;
  }
  return false;
}
