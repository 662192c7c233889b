/** Whether `text` fits a pattern in which `star` stands for any text. Each piece is looked for once, left to right. */
export function fits(pattern: string, text: string, star = '*'): boolean {
  if (!pattern.includes(star)) return pattern === text;
  const pieces = pattern.split(star);
  const first = pieces.shift() as string;
  const last = pieces.pop() as string;
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let at = first.length;
  for (const piece of pieces) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return at <= text.length - last.length;
}

/** Whether some text fits both a pattern with `*` and a shape with `hole`. */
export function overlaps(pattern: string, shape: string, hole: string): boolean {
  if (!shape.includes(hole)) return fits(pattern, shape);
  if (!pattern.includes('*')) return fits(shape, pattern, hole);
  const starts = [pattern.slice(0, pattern.indexOf('*')), shape.slice(0, shape.indexOf(hole))] as const;
  const ends = [pattern.slice(pattern.lastIndexOf('*') + 1), shape.slice(shape.lastIndexOf(hole) + 1)] as const;
  return (
    (starts[0].startsWith(starts[1]) || starts[1].startsWith(starts[0])) &&
    (ends[0].endsWith(ends[1]) || ends[1].endsWith(ends[0]))
  );
}
