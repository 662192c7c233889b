import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { lineAt } from './front-matter.ts';
import { looksReal, SECRET_PATTERNS } from './secret-patterns.ts';

/** Never holds the secret itself. */
export interface Finding {
  /** Which of the scanned texts. */
  index: number;
  line: number;
  rule: string;
}

/** One by one and without the comment filter, which would let a text turn scanning off. */
const RULES = rules
  .filter((rule) => !rule.meta.id.endsWith('filter-comments'))
  .map((rule) => ({ id: rule.meta.id, rule }));

/** Setting secretlint up costs far more than scanning a record, so texts are scanned many at a time. */
const BATCH = 500;
const GAP = '\n\0\n';

/** The first secret in each text that has one. */
export async function findSecrets(texts: string[]): Promise<Finding[]> {
  const findings = new Map<number, Finding>();
  for (let first = 0; first < texts.length; first += BATCH) {
    const batch = texts.slice(first, first + BATCH);
    let index = first;
    let start = 0;
    for (const { offset, rule } of await scan(batch.join(GAP))) {
      while (offset >= start + (texts[index] as string).length + GAP.length)
        start += (texts[index++] as string).length + GAP.length;
      if (!findings.has(index))
        findings.set(index, { index, line: lineAt(texts[index] as string, offset - start), rule });
    }
  }
  return [...findings.values()];
}

async function scan(content: string): Promise<{ offset: number; rule: string }[]> {
  const { messages } = await lintSource({
    source: { content, filePath: 'record.md', ext: '.md', contentType: 'text' },
    options: { config: { rules: RULES }, noPhysicFilePath: true },
  });
  const found = messages.map(({ range, ruleId }) => ({ offset: range[0], rule: ruleId.replace(/.*-rule-/, '') }));
  for (const { rule, pattern } of SECRET_PATTERNS) {
    for (const match of content.matchAll(pattern)) {
      if (match[1] === undefined || looksReal(match[1])) found.push({ offset: match.index, rule });
    }
  }
  return found.sort((a, b) => a.offset - b.offset);
}
