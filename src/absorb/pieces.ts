import { type Block, readBlocks, type Span, sizeOf } from './blocks.ts';
import type { Section } from './outline.ts';
import { join, LARGEST, leadIn, opening, PART, pack, splitListing, splitProse, splitTable } from './split.ts';
import { binds, instructs, isSequel, leadsOn, pointsDown, refersBack } from './wording.ts';

/** A rule or a tight group of them, with all that a reader needs from around it. */
export interface Piece extends Span {
  trail: string[];
  intro?: string;
}

interface Part extends Span {
  /** A sentence from earlier lines, without which this would not make sense. */
  lead?: string;
  /** Belongs with the part before, if there is room. */
  follows?: boolean;
}

/** In bytes. A smaller item or paragraph is a record of its own only if it reads as a rule. */
const SUBSTANTIAL = 180;
const MAX_DEPTH = 4;

export function cutPieces(sections: Section[], file: string): Piece[] {
  const pieces: Piece[] = [];
  for (const { trail, intro, blocks } of sections) {
    const last = pieces.at(-1);
    const heading = trail.at(-1) ?? '';
    if (last && blocks.length && isSequel(heading) && trail.slice(0, -1).every((name, i) => name === last.trail[i])) {
      // It completes the whole of the section before, unless that is too long to be one record.
      const sequel = join(blocks);
      const start = pieces.findLastIndex((piece) => piece.trail !== last.trail) + 1;
      const before = [pieces.slice(start), [last]].find(
        (group) => sizeOf(join([...group, sequel]).text) <= LARGEST * 1.1,
      );
      if (before) {
        const whole = join([join(before), { ...sequel, text: `${heading}:` }, sequel], '\n\n');
        pieces.splice(-before.length, before.length, { ...last, ...whole });
        continue;
      }
    }
    for (const { lead, text, from, to } of arrange(blocks, file, 0)) {
      pieces.push({ text: lead ? `${lead}\n\n${text}` : text, from, to, trail, intro });
    }
  }
  return pieces;
}

function arrange(blocks: Block[], file: string, depth: number): Part[] {
  const parts: Part[] = [];
  let leads: Block[] = [];
  blocks.forEach((block, i) => {
    const isText = block.kind === 'prose' || block.kind === 'heading';
    if (isText && introduces(block, blocks[i + 1]) && leads.length < 3) {
      leads.push(block);
      return;
    }
    const lead = leads.length ? join(leads) : undefined;
    leads = [];
    const whole = lead ? join([lead, block]) : block;
    const isLoose = block.kind === 'list' && (!lead || sizeOf(whole.text) > PART);
    const divided = !isLoose && sizeOf(whole.text) <= LARGEST ? [block] : divide(block, file, depth);
    divided.forEach((part: Part, n) => {
      if (!lead) parts.push({ ...part, follows: n ? part.follows : needsPrevious(block, part) });
      else if (!n && sizeOf(lead.text + part.text) <= LARGEST * 1.1) {
        parts.push({ ...join([lead, part]), follows: refersBack(lead.text) });
      } else {
        if (!n) parts.push({ ...lead, follows: refersBack(lead.text) });
        parts.push({ ...part, lead: [leadIn(lead.text), part.lead].filter(Boolean).join('\n\n') });
      }
    });
  });
  return attach(parts);
}

function introduces({ text }: Block, next: Block | undefined): boolean {
  if (!next || sizeOf(text) > PART) return false;
  if (leadsOn(text) || next.kind === 'code') return true;
  return next.kind !== 'prose' && (pointsDown(text) || (sizeOf(text) < SUBSTANTIAL && !binds(text)));
}

function needsPrevious(block: Block, { text }: Span): boolean {
  if (block.kind === 'code' || refersBack(text)) return true;
  return block.kind === 'prose' && (/^[a-z(>]/.test(text) || !standsAlone(text));
}

function standsAlone(text: string): boolean {
  const size = sizeOf(text);
  return size >= SUBSTANTIAL || (size >= 15 && binds(text)) || (size >= 70 && instructs(text) && !isEntry(text));
}

/** `- Build: make`, one line of a reference list. */
function isEntry(text: string): boolean {
  return /^\W*(\[.\] |[^:\n]{1,30}:\W* `|`[^`]+`\W* [-—–:]? ?)/.test(text);
}

function divide(block: Block, file: string, depth: number): Part[] {
  // A private key that was cut in two would get past the secret scan.
  if (block.text.includes('-----BEGIN ') && !block.items.length) return [block];
  if (block.kind === 'code') return splitListing(block, file);
  if (block.kind === 'table') return splitTable(block);
  if (!block.items.length) return continued(splitProse(block));
  const parts: Part[] = [];
  let run: Span[] = [];
  const endRun = (): void => {
    const isScrap =
      run.length === 1 &&
      block.kind === 'list' &&
      (sizeOf((run[0] as Span).text) < 50 || !instructs((run[0] as Span).text));
    for (const part of pack(run, PART)) parts.push({ ...part, follows: isScrap || refersBack(part.text) });
    run = [];
  };
  // A list that is mostly short entries is one thing, even if some of them could stand alone.
  const alone = block.items.map(({ text }) => block.kind === 'list' && standsAlone(text));
  const isRules = alone.filter(Boolean).length * 2 >= alone.length;
  block.items.forEach((item, i) => {
    const size = sizeOf(item.text);
    if (size <= PART && !(alone[i] && (isRules || (size >= 70 && binds(item.text))))) {
      run.push(item);
      return;
    }
    endRun();
    if (size <= LARGEST) parts.push({ ...item, follows: refersBack(item.text) });
    else for (const part of divideItem(item, file, depth)) parts.push(part);
  });
  endRun();
  return parts;
}

function divideItem(item: Span, file: string, depth: number): Part[] {
  if (depth >= MAX_DEPTH) return item.text.includes('-----BEGIN ') ? [item] : continued(splitProse(item));
  const margin = /^\s*\S+ {0,4}/.exec(item.text)?.[0].length ?? 0;
  const lines = item.text.split('\n').map((line, i) => line.slice(i ? Math.min(margin, line.search(/\S|$/)) : margin));
  return continued(arrange(readBlocks(lines, item.from), file, depth + 1));
}

/** Parts of one thing: each after the first is told how it began. */
function continued(parts: Part[]): Part[] {
  const start = opening(parts[0]?.text ?? '');
  return parts.map((part, i) => {
    const lead = !i || part.lead?.includes(start) ? part.lead : [start, part.lead].filter(Boolean).join('\n\n');
    return { ...part, lead, follows: false };
  });
}

/** Joins each part that follows another to it, or where they would be too large, reminds it of the other. */
function attach(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    const isScrap = joined.length === 1 && last && sizeOf(last.text) < 50 && !instructs(last.text);
    if (!last || !(part.follows || isScrap)) joined.push(part);
    else if (sizeOf(last.text + part.text) <= LARGEST) Object.assign(last, join([last, part]));
    else joined.push({ ...part, lead: part.lead ?? (last.lead || opening(last.text)) });
  }
  return joined;
}
