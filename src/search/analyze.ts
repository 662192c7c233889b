import { stem as porter2 } from 'porter2';
import { type Analysis, MAX_WEIGHT } from './corpus.ts';
import { isStopWord } from './stop-words.ts';

export const ANALYZER_VERSION: number = 1;

export function words(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9\u00c0-\u1fff]+|[\u3040-\u9fff]/g) ?? [];
}

export function stem(word: string): string {
  return porter2(word.toLowerCase());
}

export function stems(text: string): string[] {
  return words(text)
    .filter((word) => !isStopWord(word))
    .map(stem);
}

export function analyze(doc: { text: string; title?: string; aliases?: string[] }): Analysis {
  const weights = new Map<string, number>();
  const all = stems([doc.text, doc.title ?? '', ...(doc.aliases ?? [])].join('\n'));
  for (const term of all) weights.set(term, Math.min(MAX_WEIGHT, (weights.get(term) ?? 0) + 1));
  return { weights, length: Math.min(all.length, 65535) };
}
