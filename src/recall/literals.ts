/** Characters times literals, above which one pass with a compiled pattern beats a search for each. */
const ONE_PASS = 2_000_000;

/** The keyword or error triggers, all in lower case, that a text holds. */
export function literalsIn(field: 'keywords' | 'errors', given: string, literals: string[]): string[] {
  const text = literals.length ? given.toLowerCase() : '';
  const candidates =
    text.length > 10_000 && text.length * literals.length > ONE_PASS ? occurring(text, literals) : literals;
  return candidates.filter((literal) => holds(field, text, literal)).sort();
}

/** Each match is the longest literal that starts at its place, so the others there are its prefixes. */
function occurring(text: string, literals: string[]): string[] {
  const choices = literals
    .toSorted()
    .reverse()
    .map((literal) => literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(choices.join('|'), 'g');
  const found = new Set<string>();
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    found.add(match[0]);
    pattern.lastIndex = match.index + 1;
  }
  const longest = [...found].join('\n');
  return literals.filter((literal) => longest.includes(literal));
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
