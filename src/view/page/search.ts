import { Index } from 'flexsearch';
import { fold, stemFolded } from '../../search/stem.ts';
import { eachGram, isUnspaced, pieces, tokenize } from '../../search/tokenize.ts';
import type { ViewRecord } from '../model.ts';

/** Milliseconds of indexing between two chances for the browser to handle a key. */
const SLICE = 12;
const MIN_ID_PREFIX = 4;

/** The places of the records that hold a word in their names or first line, and anywhere. */
interface Postings {
  leading: number[];
  all: number[];
}

function wordsOf(token: string, compounds: boolean): string[] {
  const words: string[] = [];
  if (isUnspaced(token)) eachGram(token, (gram) => words.push(gram));
  else for (const { text, role } of pieces(token)) if (compounds || role !== 'compound') words.push(fold(text));
  return words.filter(Boolean);
}

/** Lower case comes first, so that `GitHub` is one word here and finds `github` too. */
export function termsOf(query: string): string[] {
  return [...new Set(tokenize(query.toLowerCase()).flatMap((token) => wordsOf(token, false)))];
}

/**
 * FlexSearch completes what is typed to the words in use, and each word lists its records. Giving it each word
 * once, and not each record, builds four times as fast.
 */
export class Search {
  /** How many records are searchable so far. */
  indexed = 0;
  private readonly records: ViewRecord[];
  private readonly completer = new Index({ tokenize: 'forward', resolution: 1, encode: (word: string) => [word] });
  private readonly postings: Postings[] = [];
  private readonly byWord = new Map<string, Postings>();
  private readonly byStem = new Map<string, Postings[]>();
  private readonly byToken = new Map<string, Postings[]>();

  constructor(records: ViewRecord[]) {
    this.records = records;
  }

  async build(onProgress: () => void): Promise<void> {
    // Timers are slowed to one a second in a background tab; messages are not.
    const { port1, port2 } = new MessageChannel();
    while (this.indexed < this.records.length) {
      await new Promise((resume) => {
        port1.onmessage = resume;
        port2.postMessage(0);
      });
      const end = performance.now() + SLICE;
      while (this.indexed < this.records.length && performance.now() < end) this.add(this.indexed++);
      onProgress();
    }
  }

  /** Records with every term, as a word's start or in another form, best first. Symbols alone match literally. */
  find(query: string): ViewRecord[] {
    const typed = query.trim().toLowerCase();
    const terms = termsOf(typed);
    if (!terms.length) return typed ? this.records.filter(({ text }) => text.includes(typed)) : this.records;
    const scores = terms.map((term) => this.score(term));
    const found: { record: ViewRecord; score: number }[] = [];
    this.records.forEach((record, at) => {
      if (typed.length >= MIN_ID_PREFIX && record.id.startsWith(typed)) found.push({ record, score: Number.MAX_VALUE });
      else if (scores.every((ofTerm) => ofTerm[at])) {
        const sum = scores.reduce((total, ofTerm) => total + (ofTerm[at] as number), 0);
        found.push({ record, score: record.state === 'active' ? sum : sum / 10 });
      }
    });
    return found.sort((a, b) => b.score - a.score).map(({ record }) => record);
  }

  private score(term: string): Uint8Array {
    const scores = new Uint8Array(this.records.length);
    const completed = this.completer.search(term, { limit: this.postings.length || 1 });
    const near = completed.map((id) => this.postings[id as number] as Postings);
    const same = this.byStem.get(stemFolded(term)) ?? [];
    // Rising order: a record keeps its best score.
    for (const { all } of near) for (const at of all) scores[at] = 1;
    for (const { all } of same) for (const at of all) scores[at] = 2;
    for (const { leading } of near) for (const at of leading) scores[at] = 3;
    for (const { leading } of same) for (const at of leading) scores[at] = 4;
    return scores;
  }

  private add(at: number): void {
    const { title, key, aliases, text, files, triggers = {}, by } = this.records[at] as ViewRecord;
    const { start: _, ...lists } = triggers;
    this.post(at, 'leading', [title ?? tokenize(text.slice(0, 200)).slice(0, 10), key, aliases]);
    this.post(at, 'all', [title, key, aliases, text, files, ...Object.values(lists), by?.split('<')[0]]);
  }

  private post(at: number, field: keyof Postings, texts: (string | string[] | undefined)[]): void {
    for (const token of tokenize(texts.flat().join('\n'))) {
      let words = this.byToken.get(token);
      if (!words) {
        words = wordsOf(token, true).map((word) => this.byWord.get(word) ?? this.learn(word));
        this.byToken.set(token, words);
      }
      for (const word of words) if (word[field].at(-1) !== at) word[field].push(at);
    }
  }

  private learn(word: string): Postings {
    const postings: Postings = { leading: [], all: [] };
    const stem = stemFolded(word);
    this.completer.add(this.postings.push(postings) - 1, word);
    this.byWord.set(word, postings);
    this.byStem.set(stem, [...(this.byStem.get(stem) ?? []), postings]);
    return postings;
  }
}
