import { stem, stems, words } from './analyze.ts';
import type { Corpus } from './corpus.ts';
import { rarity } from './rarity.ts';
import { isStopWord } from './stop-words.ts';

export interface Hit {
  doc: number;
  score: number;
  /** The query's own words that the document has. */
  matched: string[];
}

export interface RankOptions {
  limit: number;
  accept?: (doc: number) => boolean;
  quiet?: boolean;
  hints?: string;
}

export function hasSubstance(prompt: string): boolean {
  return stems(prompt.slice(0, 2000)).some((term) => !['ok', 'yes', 'continu'].includes(term));
}

export function rank(corpus: Corpus, query: string, options: RankOptions): Hit[] {
  const terms = new Map(
    words(query.slice(0, 2000))
      .filter((word) => !isStopWord(word))
      .map((word) => [stem(word), word]),
  );
  const found = new Map<number, Hit>();
  for (const [term, word] of terms) {
    const postings = corpus.postings(term);
    const weight = Math.log(1 + (corpus.size - postings.length + 0.5) / (postings.length + 0.5)) * rarity(term);
    for (const posting of postings) {
      const doc = posting >>> 8;
      const hit = found.get(doc) ?? { doc, score: 0, matched: [] };
      hit.score += (weight * (posting & 255)) / ((posting & 255) + 1);
      hit.matched.push(word);
      found.set(doc, hit);
    }
  }
  const hits: Hit[] = [];
  const order = (hit: Hit): number => corpus.order[hit.doc] ?? 0;
  for (const hit of [...found.values()].sort((a, b) => b.score - a.score || order(b) - order(a))) {
    if (hits.length >= options.limit) break;
    if (options.quiet && hit.matched.reduce((sum, word) => sum + rarity(stem(word)), 0) < 0.65) continue;
    if (options.accept?.(hit.doc) ?? true) hits.push(hit);
  }
  return hits;
}
