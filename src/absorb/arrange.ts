import { type Block, readBlocks, type Span, sizeOf } from './blocks.ts';
import { join, LARGEST, leadIn, opening, PART, pack, ROOMY, splitListing, splitProse, splitTable } from './split.ts';
import { binds, instructs, isSentence, leadsOn, pointsDown, refersBack, setsCondition } from './wording.ts';

export interface Part extends Span {
  /** A sentence from earlier lines, without which this would not make sense. */
  lead?: string;
  /** Belongs with the part before, if there is room. */
  follows?: boolean;
}

/** In bytes. A smaller item or paragraph is a record of its own only if it reads as a rule. */
const SUBSTANTIAL = 180;
const MAX_DEPTH = 4;

/** Groups and cuts the blocks of one section. */
export function arrange(blocks: Block[], file: string, depth: number): Part[] {
  const parts: Part[] = [];
  let leads: Block[] = [];
  for (const [i, block] of blocks.entries()) {
    const isText = block.kind === 'prose' || block.kind === 'heading';
    if (isText && introduces(block, blocks[i + 1]) && leads.length < 3) {
      leads.push(block);
      continue;
    }
    const lead = leads.length ? join(leads) : undefined;
    leads = [];
    const size = sizeOf((lead?.text ?? '') + block.text);
    const isLoose = block.kind === 'list' && (!lead || size > PART);
    const divided: Part[] = !isLoose && size <= LARGEST ? [block] : divide(block, file, depth);
    const previous = blocks[i - 1];
    const placed = lead ? underLead(lead, divided) : isText ? divided : afterProse(previous, divided);
    for (const [n, part] of placed.entries()) {
      parts.push(n || lead ? part : { ...part, follows: needsPrevious(block, part, previous) });
    }
  }
  return attach(parts);
}

function introduces({ text, to }: Block, next: Block | undefined): boolean {
  if (!next || sizeOf(text) > PART) return false;
  if (leadsOn(text) || next.kind === 'code') return true;
  if (next.kind === 'prose') return /\b(below|the following)\b/.test(text);
  if (pointsDown(text) || !isSentence(text)) return true;
  if (next.kind === 'list' && isRuleList(next))
    return setsCondition(text) && !binds(text) && sizeOf(text) < SUBSTANTIAL;
  return next.from === to + 1 || (sizeOf(text) < SUBSTANTIAL && !binds(text));
}

/** A paragraph too long to lead into a list or a table may still be all that explains its entries. */
function afterProse(previous: Block | undefined, parts: Part[]): Part[] {
  if (previous?.kind !== 'prose' || sizeOf(previous.text) < SUBSTANTIAL) return parts;
  const governs = leadsOn(previous.text);
  return parts.map((part) =>
    governs || isEntry(part.text) || !instructs(opening(part.text)) ? remind(part, previous) : part,
  );
}

function remind(part: Part, { text }: Span): Part {
  return { ...part, lead: [leadIn(text), part.lead].filter(Boolean).join('\n\n') };
}

/** A lead-in goes whole with the first part, and in short with each later part that depends on it. */
function underLead(lead: Span, parts: Part[]): Part[] {
  const governs = pointsDown(lead.text) || setsCondition(lead.text) || !isSentence(lead.text);
  const reminded = parts.map((part) => (governs || !instructs(part.text) ? remind(part, lead) : part));
  const follows = refersBack(lead.text);
  const first = join([lead, ...parts.slice(0, 1)]);
  return sizeOf(first.text) <= ROOMY
    ? [{ ...first, follows }, ...reminded.slice(1)]
    : [{ ...lead, follows }, ...reminded];
}

/** Paragraphs carry an argument on, unless one starts afresh with a label or a rule. */
function needsPrevious(block: Block, { text }: Span, previous: Block | undefined): boolean {
  if (block.kind === 'code' || refersBack(text)) return true;
  if (block.kind !== 'prose') return false;
  if (/^[a-z(>]/.test(text) || !standsAlone(text)) return true;
  return previous?.kind !== 'list' && !text.startsWith('**') && !instructs(opening(text));
}

function standsAlone(text: string): boolean {
  const size = sizeOf(text);
  if (size >= SUBSTANTIAL || (size >= 15 && binds(text))) return true;
  if (isEntry(text)) return false;
  return instructs(text) ? size >= (isSentence(text) ? 15 : 45) : size >= 45 && isSentence(text);
}

/** A list that is mostly short entries is one thing, even if some of them could stand alone. */
function isRuleList({ kind, items }: Block): boolean {
  return kind === 'list' && items.filter(({ text }) => standsAlone(text)).length * 2 >= items.length;
}

/** `- Build: make`, one line of a reference list. */
function isEntry(text: string): boolean {
  return (
    /^[-*+] \*\*[^*]{1,60}\*\* [—–-] /.test(text) || /^\W*(\[.\] |[^:\n]{1,30}:\W* `|`[^`]+`\W* [-—–:]? ?)/.test(text)
  );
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
  const isRules = isRuleList(block);
  for (const item of block.items) {
    const size = sizeOf(item.text);
    const isAlone = isRules ? standsAlone(item.text) : block.kind === 'list' && size >= 70 && binds(item.text);
    if (size <= PART && !isAlone) {
      run.push(item);
      continue;
    }
    endRun();
    if (size <= LARGEST) parts.push({ ...item, follows: refersBack(item.text) });
    else for (const part of divideItem(item, file, depth)) parts.push(part);
  }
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
    const isScrap = joined.length === 1 && last && sizeOf(last.text) < 120 && !instructs(last.text);
    if (!last || !(part.follows || isScrap)) joined.push(part);
    else if (sizeOf(last.text + part.text) <= LARGEST) Object.assign(last, join([last, part]));
    else if (part.text.startsWith('**') && !refersBack(opening(part.text))) joined.push(part);
    else joined.push({ ...part, lead: part.lead ?? (last.lead || opening(last.text)) });
  }
  return joined;
}
