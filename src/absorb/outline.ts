import { type Block, readBlocks } from './blocks.ts';
import { stripMarkup } from './markup.ts';
import { clip } from './split.ts';
import { binds, isNoise, pointsDown } from './wording.ts';

export interface Section {
  /** The headings above, outermost first. */
  trail: string[];
  /** What an outer section says of all that follows, such as "These apply only in reviews." */
  intro?: string;
  blocks: Block[];
}

interface Level {
  name: string;
  /** 0 for an XML section, which only its closing tag ends. */
  level: number;
  intro?: string;
}

const MAX_TRAIL = 8;
const MAX_INTRO = 200;

/** The sections that have content, in order. Rewrites `lines` as `stripMarkup` does. */
export function outline(lines: string[]): Section[] {
  const boundaries = stripMarkup(lines);
  const blocks = readBlocks(lines).filter((block) => block.kind === 'code' || !isNoise(block.text));
  const sections: Section[] = [];
  const stack: Level[] = [{ name: '', level: 0 }];
  let current: Section | undefined;
  let next = 0;
  blocks.forEach((block, i) => {
    for (let boundary = boundaries[next]; boundary && boundary.line < block.from; boundary = boundaries[++next]) {
      if (boundary.name) stack.push({ name: label(boundary.name), level: 0, intro: stack.at(-1)?.intro });
      else while (stack.length > 1 && stack.pop()?.level);
      current = undefined;
    }
    const after = blocks[i + 1];
    if (block.kind === 'heading') {
      while ((stack.at(-1) as Level).level >= block.level) stack.pop();
      current = undefined;
      const isEmpty = !after || (after.kind === 'heading' && after.level <= block.level);
      // Some files write each rule as a `# comment`.
      if (!isEmpty || !(binds(block.text) || block.text.split(' ').length > 3)) {
        stack.push({ name: label(block.text), level: block.level, intro: stack.at(-1)?.intro });
        return;
      }
    }
    const top = stack.at(-1) as Level;
    const opensSubsections = !current && block.kind === 'prose' && after?.kind === 'heading' && after.level > top.level;
    if (opensSubsections && block.text.length <= MAX_INTRO && pointsDown(block.text) && !binds(block.text)) {
      top.intro = block.text;
      return;
    }
    if (!current) {
      const trail = stack.slice(-MAX_TRAIL).map(({ name }) => name);
      current = { trail: trail.filter(Boolean), intro: top.intro, blocks: [] };
      sections.push(current);
    }
    current.blocks.push(block.kind === 'heading' ? { ...block, kind: 'prose' } : block);
  });
  return sections;
}

/** A heading without its number, emphasis, link targets or emoji. */
export function label(heading: string): string {
  return clip(heading, 160)
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\*\*|\{#[\w-]+\}|(?![✅❌])\p{Extended_Pictographic}|\uFE0F|\u200D/gu, '')
    .replace(/^\s*\d+(\.\d+)*[.)]\s+|[:：\s]+$/g, '')
    .trim();
}
