import { stems, words } from '../search/analyze.ts';
import { parseQuery } from '../search/query.ts';
import { rank } from '../search/rank.ts';
import type { Reader } from '../search/reader.ts';
import { tokenize } from '../search/tokenize.ts';
import { type Chunk, definedName, fileName } from './chunks.ts';

export interface Found extends Pick<Chunk, 'path' | 'line' | 'version'> {
  snippet: string;
}

interface Term {
  term: string;
  /** Text that has the term nearly always holds one of these. */
  signs: string[];
  worth: number;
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
  const terms = parseQuery(query).map(({ term, word, weight }) => ({
    term,
    // A stem's last letter may not be the word's: `query` gives `queri`.
    signs: [word, term.length > 3 ? term.slice(0, -1) : term],
    worth: weight * Math.log(1 + index.size / (1 + index.postings(term).length)),
  }));
  for (const [path, file] of files) {
    const name = fileName(path);
    const named = termsIn(name, terms).length;
    file.score *= (named ? 1 + NAMED * Math.min(1, named / words(name).length) : 1) / file.chunk.inFile ** LONG;
    if (asides.some(([kind]) => kind.test(path))) file.score *= ASIDE;
  }
  return [...files.values()]
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ chunk }) => bestLine(chunk, terms));
}

/** Stemming every word would take much of a query's time, so only those that show a sign of a term are stemmed. */
function termsIn(text: string, terms: Term[]): Term[] {
  const showing = (part: string, among: Term[]): Term[] => {
    const lower = part.toLowerCase();
    return among.filter(({ signs }) => signs.some((sign) => lower.includes(sign)));
  };
  const likely = showing(text, terms);
  if (!likely.length) return likely;
  const found = tokenize(text).flatMap((token) => (showing(token, likely).length ? stems(token) : []));
  return terms.filter(({ term }) => found.includes(term));
}

/** The line with the most telling of the query's words. A definition beats a use, and the earlier line a later one. */
function bestLine({ path, line, text, version }: Chunk, terms: Term[]): Found {
  const lines = text.split('\n');
  const worthOf = (part: string): number => termsIn(part, terms).reduce((sum, { worth }) => sum + worth, 0);
  const scores = lines.map((each) => {
    const worth = worthOf(each);
    return worth ? worth + worthOf(definedName(each) ?? '') / 2 : each ? 0 : -1;
  });
  const best = scores.indexOf(Math.max(...scores));
  const snippet = lines.slice(best, best + 3).map((each) => each.slice(0, SNIPPET_WIDTH));
  return { path, line: line + best, version, snippet: snippet.join('\n').trimEnd() };
}
