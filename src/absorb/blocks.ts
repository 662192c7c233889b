import MarkdownIt from 'markdown-it';

/** Text, and the lines of the file that it came from, counted from 1. */
export interface Span {
  text: string;
  from: number;
  to: number;
}

export interface Block extends Span {
  kind: 'heading' | 'prose' | 'list' | 'steps' | 'table' | 'code';
  /** Of a heading. */
  level: number;
  /** Of a list or steps. */
  items: Span[];
}

// Only the block structure is wanted. With HTML off, a tag cannot swallow the Markdown that follows it.
const markdown = new MarkdownIt({ html: false }).disable(['inline', 'reference']);

const KINDS: Record<string, Block['kind']> = {
  heading_open: 'heading',
  paragraph_open: 'prose',
  blockquote_open: 'prose',
  bullet_list_open: 'list',
  ordered_list_open: 'steps',
  table_open: 'table',
  fence: 'code',
  code_block: 'code',
};

export function sizeOf(text: string): number {
  return Buffer.byteLength(text);
}

/** The top-level blocks of `lines`, the first of which is line `firstLine` of its file. */
export function readBlocks(lines: string[], firstLine = 1): Block[] {
  const span = ([start, end]: [number, number]): Span => {
    while (end > start + 1 && !lines[end - 1]?.trim()) end--;
    return { text: lines.slice(start, end).join('\n').trimEnd(), from: firstLine + start, to: firstLine + end - 1 };
  };
  const blocks: Block[] = [];
  const tokens = markdown.parse(lines.join('\n'), {});
  tokens.forEach(({ type, level, map, tag, markup }, i) => {
    if (!map) return;
    if (type === 'list_item_open' && level === 1) blocks.at(-1)?.items.push(span(map));
    const kind = level === 0 && KINDS[type];
    if (!kind) return;
    const block: Block = { ...span(map), kind, level: 0, items: [] };
    if (kind === 'table')
      block.text = block.text.replace(/ {2,}/g, ' ').replace(/\n.*/, (rule) => rule.replace(/-{4,}/g, '---'));
    const text = tokens[i + 1]?.content ?? '';
    // A sentence that is followed at once by a `---` rule only looks like a heading.
    if (kind === 'heading' && markup === '-' && /\n|[.。]$/.test(text)) blocks.push({ ...block, kind: 'prose', text });
    else blocks.push(kind === 'heading' ? { ...block, text, level: Number(tag[1]) } : block);
  });
  return rejoinSteps(blocks, (from, to) => span([from - firstLine, to - firstLine + 1]));
}

/** People seldom indent the bullets or the listing of a numbered step, and to Markdown that ends the list. */
function rejoinSteps(blocks: Block[], spanOf: (from: number, to: number) => Span): Block[] {
  const joined: Block[] = [];
  for (const block of blocks) {
    const steps = joined.at(-1);
    const step = steps?.kind === 'steps' ? steps.items.at(-1) : undefined;
    if (step && (block.kind === 'code' || (block.kind === 'list' && block.from === step.to + 1))) step.to = block.to;
    else if (step && block.kind === 'steps' && !/^\s*1\D/.test(block.text))
      for (const item of block.items) steps?.items.push(item);
    else joined.push(block);
  }
  return joined.map((block) => {
    if (block.kind !== 'steps') return block;
    const items = block.items.map(({ from, to }) => spanOf(from, to));
    return { ...block, ...spanOf(block.from, (items.at(-1) as Span).to), items };
  });
}

/** For each line, whether it is in a fenced listing, at any depth. */
export function fencedLines(lines: string[]): boolean[] {
  const fenced = lines.map(() => false);
  for (const { type, map } of markdown.parse(lines.join('\n'), {})) {
    if (type === 'fence' && map) fenced.fill(true, map[0], map[1]);
  }
  return fenced;
}
