// A person's own words come before or after what they paste, so only the two ends of a long prompt are read.
const HEAD = 1600;
const TAIL = 800;
// Both limits bound the work on a huge paste. What follows the last allowed marker counts as pasted.
const MAX_MARKERS = 300;
const UNCLOSED_TAG_COST = 150;

/** How clients open a turn that they wrote themselves. */
const CLIENT_TEXT = ['Stop hook feedback', 'This session is being continued', 'Base directory for this skill'];

const LOG_OPENINGS =
  ' ERROR ERROR: Error: error: WARN WARN: WARNING WARNING: Warning: warning: INFO INFO: DEBUG DEBUG: FAIL FAIL: fatal: panic: hint: help: remote: ';

/** The lines of a prompt that the person wrote: no fences, tagged blocks, quotations, diffs, code or logs. */
export function proseLines(prompt: string): string[] {
  const text = withoutBlocks(prompt.trim());
  if (CLIENT_TEXT.some((opening) => text.startsWith(opening))) return [];
  const lines: string[] = [];
  let inDiff = false;
  for (const line of ends(text).split('\n')) {
    inDiff = line.startsWith('@@ ') || line.startsWith('diff --git') || (inDiff && '+- \\\r'.includes(line.charAt(0)));
    const trimmed = line.trim();
    if (trimmed && !inDiff && !isPasted(line, trimmed)) lines.push(trimmed);
  }
  return lines;
}

function ends(text: string): string {
  if (text.length <= HEAD + TAIL) return text;
  // A line cut short has lost the prefix that shows it was pasted, so the tail starts at a line or a sentence.
  const tail = text.slice(-TAIL);
  const start = tail.includes('\n') ? tail.indexOf('\n') : tail.indexOf('. ');
  return start < 0 ? text.slice(0, HEAD) : `${text.slice(0, HEAD)}\n${tail.slice(start + 1)}`;
}

function withoutBlocks(text: string): string {
  const markers = ['```', '~~~', '<'];
  const next = markers.map((marker) => text.indexOf(marker));
  let kept = '';
  let from = 0;
  for (let budget = MAX_MARKERS; budget > 0; budget--) {
    let start = text.length;
    for (const at of next) if (at >= 0 && at < start) start = at;
    if (start === text.length) return kept + text.slice(from);
    const end = text[start] === '<' ? tagEnd(text, start) : fenceEnd(text, start);
    if (end < 0) budget -= UNCLOSED_TAG_COST;
    const resume = Math.max(end, start + 1);
    kept += end > start ? `${text.slice(from, start)}\n` : text.slice(from, resume);
    from = resume;
    for (const [i, marker] of markers.entries()) {
      const at = next[i] ?? -1;
      if (at >= 0 && at < from) next[i] = text.indexOf(marker, from);
    }
  }
  return kept;
}

function fenceEnd(text: string, start: number): number {
  let length = 3;
  while (length < 12 && text[start + length] === text[start]) length++;
  const close = text.indexOf(text.slice(start, start + length), start + length);
  return close < 0 ? text.length : close + length;
}

/** Where the block opened at `start` ends: `start` when none opens there, -1 when it is never closed. */
function tagEnd(text: string, start: number): number {
  const name = /^<([A-Za-z][\w:-]*)[\s>]/.exec(text.slice(start, start + 60))?.[1];
  if (!name) return start;
  // Clients name their envelopes with a hyphen or an underscore. A plain <div> within a sentence is only a word.
  const envelope = name === 'byheart' || name.includes('-') || name.includes('_');
  const opensLine = start === 0 || text[start - 1] === '\n';
  if (!envelope && !opensLine) return start;
  const close = text.indexOf(`</${name}>`, start);
  if (close >= 0) return close + name.length + 3;
  return envelope && opensLine ? text.length : -1;
}

function isPasted(line: string, trimmed: string): boolean {
  const first = trimmed.charAt(0);
  if ('>|$+{}[/#⎿│⏺●✓✗'.includes(first) && !isCommand(trimmed)) return true;
  if ('{};'.includes(trimmed.charAt(trimmed.length - 1))) return true;
  if ((line.startsWith('    ') || line.startsWith('\t')) && first !== '-') return true;
  const space = trimmed.indexOf(' ');
  const opening = space < 0 ? trimmed : trimmed.slice(0, space);
  if (trimmed.startsWith('npm WARN') || trimmed.startsWith('npm warn') || trimmed.startsWith('npm ERR')) return true;
  if (LOG_OPENINGS.includes(` ${opening} `) || opening.endsWith('Error:') || opening.endsWith('Exception:'))
    return true;
  // A time, a date or a source position, where "1." and "2)" only number a list.
  const colon = opening.indexOf(':');
  return (
    (isDigit(first) && opening.length > 6) ||
    (colon > 0 && isDigit(opening.charAt(colon + 1))) ||
    opening.startsWith('error[')
  );
}

function isDigit(character: string): boolean {
  return character >= '0' && character <= '9';
}

/** A slash command's arguments are the person's words; a comment in code is not. */
function isCommand(line: string): boolean {
  return line[0] === '/' && line[1] !== '/' && line[1] !== '*';
}
