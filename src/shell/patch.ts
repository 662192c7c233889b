const ENVELOPE = ['*** Add File:', '*** Update File:', '*** Delete File:', '*** Move to:'];
const MOVES = ['rename from ', 'rename to ', 'copy to '];
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** The paths that an apply_patch text or a unified diff touches, as written in it, less git's `a/` and `b/`. */
export function patchPaths(patch: string): string[] {
  const lines = patch.split('\n').map((line) => line.trimEnd());
  const paths = lines.some((line) => line.trimStart() === '*** Begin Patch') ? [] : diffPaths(lines);
  // apply_patch accepts an indented header, so one inside a diff's hunk counts only when no diff is there.
  if (paths.length === 0) {
    for (const line of lines) {
      const path = afterAny(ENVELOPE, line.trimStart());
      if (path) paths.push(path.trim());
    }
  }
  return [...new Set(paths)].filter((path) => path !== '' && path !== '/dev/null');
}

function afterAny(starts: string[], line: string): string | undefined {
  const start = starts.find((candidate) => line.startsWith(candidate));
  return start && line.slice(start.length);
}

function diffPaths(lines: string[]): string[] {
  const paths: string[] = [];
  let removals = 0;
  let additions = 0;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string;
    const next = lines[at + 1];
    // A hunk can remove "-- x" and add "++ y". Its counts tell that from a header, unless they are wrong, as they
    // often are in a patch written by a model; a hunk that opens straight after settles it.
    const inHunk = removals > 0 && additions > 0 && !lines[at + 2]?.startsWith('@@');
    if (line.startsWith('--- ') && next?.startsWith('+++ ') && !inHunk) {
      paths.push(...unprefixed(headerPath(line), headerPath(next)));
      at++;
    } else if (line.startsWith('@@ ')) {
      const counts = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))?/.exec(line);
      removals = Number(counts?.[1] ?? 1);
      additions = Number(counts?.[2] ?? 1);
    } else if (line.startsWith('diff --git ')) {
      // Binary and mode-only changes have no other header. The two names differ only in a rename or a copy.
      const names = line.slice(11);
      const half = names.length >> 1;
      const [before, after] = unprefixed(unquote(names.slice(0, half)), unquote(names.slice(half + 1)));
      if (before === after) paths.push(before);
      removals = additions = 0;
    } else {
      paths.push(unquote(afterAny(MOVES, line) ?? ''));
      if (line[0] !== '+') removals--;
      if (line[0] !== '-') additions--;
    }
  }
  return paths.filter(Boolean);
}

const headerPath = (line: string): string => unquote(line.slice(4).split('\t', 1)[0] as string);

function unprefixed(before: string, after: string): [string, string] {
  const strip = (path: string, prefix: string): string | undefined =>
    path === '/dev/null' ? path : path.startsWith(prefix) ? path.slice(2) : undefined;
  const from = strip(before, 'a/');
  const to = strip(after, 'b/');
  return from && to ? [from, to] : [before, after];
}

/** Git quotes an unusual name as C does, with each byte of a non-ASCII letter in octal. */
function unquote(name: string): string {
  if (!name.startsWith('"') || !name.endsWith('"')) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}
