/** A text of a file, before or after the file changed. */
interface Version {
  file: string;
  text: string;
}

const ALIKE = 0.55;
/** Bounds on the candidates tried for each text, which keep the work linear. */
const RAREST = 8;
const PER_WORD = 20;

/** Of the body alone, since all the rules of a section share their heading. Chinese and Japanese go by character. */
function wordsOf({ file, text }: Version): Set<string> {
  const body = text.replace(/^.*:\n\n/, '').toLowerCase();
  const words = body.match(/[\u3040-\u9fff]|[^\s\p{P}\p{S}\u3040-\u9fff]+/gu) ?? [];
  return new Set(words.map((word) => `${word} ${file}`));
}

/** For each new text that is a rewording of an old one in the same file, that old one. The closest pairs go first. */
export function pairUp<Old extends Version, New extends Version>(olds: Old[], news: New[]): Map<New, Old> {
  const pairs = new Map<New, Old>();
  if (!olds.length) return pairs;
  const holders = new Map<string, { old: Old; words: Set<string> }[]>();
  for (const old of olds) {
    const entry = { old, words: wordsOf(old) };
    for (const word of entry.words) holders.get(word)?.push(entry) ?? holders.set(word, [entry]);
  }
  const scored = news.flatMap((next) => {
    const words = [...wordsOf(next)];
    const lists = words.map((word) => holders.get(word) ?? []).filter((list) => list.length);
    const rarest = lists.sort((a, b) => a.length - b.length).slice(0, RAREST);
    return [...new Set(rarest.flatMap((list) => list.slice(0, PER_WORD)))].flatMap((entry) => {
      const score = (2 * words.filter((word) => entry.words.has(word)).length) / (words.length + entry.words.size);
      return score >= ALIKE ? [{ next, old: entry.old, score }] : [];
    });
  });
  const taken = new Set<Old>();
  for (const { next, old } of scored.sort((a, b) => b.score - a.score)) {
    if (pairs.has(next) || taken.has(old)) continue;
    pairs.set(next, old);
    taken.add(old);
  }
  return pairs;
}
