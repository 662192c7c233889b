import { stem, stems, words } from '../search/analyze.ts';
import { parseQuery } from '../search/query.ts';
import { rank } from '../search/rank.ts';
import type { Reader } from '../search/reader.ts';
import { type Chunk, definedName, fileName } from './chunks.ts';

export interface Found extends Pick<Chunk, 'path' | 'line' | 'version'> {
  snippet: string;
}

/** Chunks looked at, beyond a few for each result. */
const DEPTH = 60;
/** What a file's second-best chunk adds to its score. */
const SECOND = 0.1;
/** What is left of the score of a file that tells about the code, unless the query asks for that kind. */
const ASIDE = 0.7;
/** What a file gains when the query has every word of its name. */
const NAMED = 0.25;
/** A file of many chunks has many chances to match by accident: its score is divided by their count to this power. */
const LONG = 0.03;
const SNIPPET_WIDTH = 200;

/** Kinds of file that are not the implementation: their paths, and the words that ask for them. */
const ASIDES: [RegExp, RegExp][] = [
  [
    /(^|\/)(tests?|specs?|__tests__|fixtures?|testdata)\/|[._-](test|spec)\.\w+$|(^|\/)test_/,
    /\b(test|spec\b|fixture)/i,
  ],
  [
    /\.(md|mdx|rst|txt|adoc|html?|\d)$|(^|\/)(CHANGELOG|LICEN[CS]E)$/,
    /\b(docs?\b|documented|documentation|readme|changelog|guide|html)/i,
  ],
  [/\.(d\.[cm]?ts|pyi)$/, /\b(types?|typings?|interface|declar)/i],
];

/** These say that the query is a question about code, and nothing of its subject. */
const FRAMING = /\b(handled|implemented|defined|located|done|happens?)\W*$/i;

/** The best files for a query, each at its best line. */
export function choose(index: Reader<Chunk>, question: string, limit: number): Found[] {
  const query = /^\s*(where|how)\b/i.test(question) ? question.replace(FRAMING, '') : question;
  const asides = ASIDES.filter(([, asked]) => !asked.test(query));
  const files = new Map<string, { chunk: Chunk; score: number; chunks: number }>();
  // One long file may fill any number of places, so the search goes on until there are files enough.
  for (let depth = DEPTH + 2 * limit; ; depth *= 8) {
    files.clear();
    const hits = rank(index, query, { limit: depth });
    for (const { doc, score } of hits) {
      const chunk = index.document(doc);
      const file = files.get(chunk.path);
      if (!file) files.set(chunk.path, { chunk, score, chunks: 1 });
      else if (++file.chunks === 2) file.score += SECOND * score;
    }
    if (files.size >= limit || hits.length < depth) break;
  }
  const asked = new Set(stems(query));
  for (const [path, file] of files) {
    const name = words(fileName(path)).map(stem);
    file.score *= 1 + (NAMED * name.filter((term) => asked.has(term)).length) / (name.length || 1);
    file.score *= index.count('path', path) ** -LONG;
    if (asides.some(([kind]) => kind.test(path))) file.score *= ASIDE;
  }
  const terms = parseQuery(query).map(({ term, weight }) => ({
    term,
    worth: weight * Math.log(1 + index.size / (1 + index.postings(term).length)),
  }));
  return [...files.values()]
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ chunk }) => bestLine(chunk, terms));
}

/** The line with the most telling of the query's words. A definition beats a use, and the earlier line a later one. */
function bestLine({ path, line, text, version }: Chunk, terms: { term: string; worth: number }[]): Found {
  const lines = text.split('\n');
  const worthOf = (words: string): number => {
    const has = stems(words);
    return terms.reduce((sum, { term, worth }) => sum + (has.includes(term) ? worth : 0), 0);
  };
  // Stemming every line would take most of a query's time, and a stem nearly always starts as its word does.
  const starts = terms.map(({ term }) => term.slice(0, 3));
  const scores = lines.map((each) => {
    const lower = each.toLowerCase();
    const worth = starts.some((start) => lower.includes(start)) ? worthOf(each) : 0;
    return worth ? worth + worthOf(definedName(each) ?? '') / 2 : each ? 0 : -1;
  });
  const best = scores.indexOf(Math.max(...scores));
  const snippet = lines.slice(best, best + 3).map((each) => each.slice(0, SNIPPET_WIDTH));
  return { path, line: line + best, version, snippet: snippet.join('\n').trimEnd() };
}
