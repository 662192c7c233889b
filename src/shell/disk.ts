import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Reader } from './scope.ts';

/** Undefined for any path that cannot be looked at. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function entriesOf(folder: string, reader: Reader): Dirent[] {
  if (reader.entries <= 0) {
    reader.reading.writesUnknown = true;
    return [];
  }
  reader.entries--;
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    reader.entries -= entries.length;
    return entries;
  } catch {
    return [];
  }
}

/** The paths on the disk that an absolute shell glob names. */
export function expandGlob(pattern: string, reader: Reader): string[] {
  let paths = ['/'];
  for (const segment of pattern.split('/')) {
    if (!/[*?[]/.test(segment)) paths = paths.map((folder) => join(folder, segment));
    else {
      // A name that equals the segment also fits: the `[id]` of `"app/[id]"/*` was quoted.
      const fits = (name: string): boolean =>
        name === segment || ((name[0] !== '.' || segment[0] === '.') && fitsGlob(segment, name));
      paths = paths.flatMap((folder) =>
        entriesOf(folder, reader).flatMap(({ name }) => (fits(name) ? [join(folder, name)] : [])),
      );
    }
  }
  return paths.filter(statOf);
}

/** Matches `*`, `?` and `[...]`. Only the last `*` is ever retried, so no glob takes exponential time. */
export function fitsGlob(glob: string, name: string): boolean {
  if (glob.length > 1000) return false;
  let at = 0;
  let star = -1;
  let retry = 0;
  for (let letter = 0; letter < name.length; ) {
    if (glob[at] === '*') {
      star = ++at;
      retry = letter;
      continue;
    }
    const close = glob[at] === '[' ? glob.indexOf(']', at + 2) : -1;
    const char = name[letter] as string;
    if (close > 0 ? inClass(glob.slice(at + 1, close), char) : glob[at] === '?' || glob[at] === char) {
      at = Math.max(at, close) + 1;
      letter++;
    } else if (star < 0) return false;
    else {
      at = star;
      letter = ++retry;
    }
  }
  while (glob[at] === '*') at++;
  return at === glob.length;
}

function inClass(members: string, char: string): boolean {
  const negated = members[0] === '!' || members[0] === '^';
  for (let at = negated ? 1 : 0; at < members.length; at++) {
    const low = members[at] as string;
    if (members[at + 1] === '-' && at + 2 < members.length) at += 2;
    if (low <= char && char <= (members[at] as string)) return !negated;
  }
  return negated;
}
