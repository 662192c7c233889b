import { runInNewContext } from 'node:vm';
import picomatch from 'picomatch/posix.js';

const OPTIONS = { dot: true, nocase: true, nonegate: true, noextglob: true, nobracket: false, maxLength: 4096 };
const PATIENCE_MS = 50;

/** As in .gitignore: a name with no slash matches at any depth, and a folder covers all that is under it. */
function anchor(pattern: string): string {
  const trimmed = pattern.replaceAll('\\', '/').replace(/\/+(\*\*)?$/, '');
  return pattern.slice(0, -1).includes('/') || pattern.includes('\\') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`;
}

/** Compiling a glob costs more than the rest of a hook's matching, so its plain parts are looked for first. */
function mayMatch(pattern: string, lowerPath: string): boolean {
  const plain = pattern.includes('{') || pattern.includes('[') ? pattern.split(/[{[]/, 1).join('') : pattern;
  for (const part of plain.toLowerCase().split(/[*?/\\]/)) if (part !== '.' && !lowerPath.includes(part)) return false;
  return true;
}

/** Whether a path from the repository root falls under a path trigger. A glob too slow to decide counts as a match. */
export function matchesPath(pattern: string, path: string): boolean {
  if (!mayMatch(pattern, path.toLowerCase())) return false;
  // Round brackets are folder names in web frameworks far more often than they are regex groups.
  const glob = anchor(pattern).replace(/[()]/g, '\\$&');
  const test = (): boolean =>
    picomatch.makeRe(glob, OPTIONS).test(path) || picomatch.makeRe(`${glob}/**`, OPTIONS).test(path);
  try {
    // Backtracking grows as the path's length to the power of the wildcards.
    const isTame = path.length ** (glob.match(/\*+|\{/g)?.length ?? 0) < 1e7;
    return isTame ? test() : runInNewContext('test()', { test }, { timeout: PATIENCE_MS });
  } catch {
    return true;
  }
}

/** Whether removing or moving a folder whole takes with it the folder that the trigger names. */
export function liesUnder(pattern: string, folder: string): boolean {
  return folder === '' || anchor(pattern).toLowerCase().startsWith(`${folder.toLowerCase()}/`);
}
