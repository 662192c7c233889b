import type { Invocation, Reading } from './reading.ts';
import { HOLE, literal, programName, type Word } from './word.ts';

const MOST_CALLS = 100;
const MOST_WORDS = 200;

interface Rough {
  /** The words of each stretch between operators, with quotes dropped. */
  stretches: string[][];
  /** Where each name occurs, as a stretch and a word in it. */
  names: Map<string, [number, number][]>;
}

const rough = new WeakMap<Reading, Rough>();

function split(reading: Reading): Rough {
  const text = reading.doubts
    .join('\n')
    .replace(/\\\r?\n|["']/g, '')
    .replaceAll('\\n', '\n')
    .replaceAll('\\', '');
  const stretches = [...new Set(text.split(/[;&|()`<>\n]/))].map((stretch) => stretch.split(/\s+/).filter(Boolean));
  const names: Rough['names'] = new Map();
  stretches.forEach((words, stretch) => {
    words.forEach((word, at) => {
      // `CMD="git push"` and `${CMD:-git push}`
      const start = Math.max(word.lastIndexOf('=') + 1, word.includes(':-') ? word.lastIndexOf(':-') + 2 : 0);
      const name = programName(word.slice(start));
      const places = names.get(name) ?? [];
      if (places.length <= MOST_CALLS) places.push([stretch, at]);
      names.set(name, places);
    });
  });
  return { stretches, names };
}

/**
 * Reads unclear text without a grammar: each mention of a program is a call, up to the next operator.
 * Gives undefined when there are too many to judge and the text holds the word that the pattern needs next.
 */
export function roughCalls(
  reading: Reading,
  isProgram: (name: string) => boolean,
  wanted: Word[],
): Invocation[] | undefined {
  const { stretches, names } = rough.get(reading) ?? split(reading);
  rough.set(reading, { stretches, names });
  const calls: Invocation[] = [];
  for (const [program, places] of names) {
    if (!isProgram(program)) continue;
    for (const [stretch, at] of places) {
      if (calls.length === MOST_CALLS) {
        const next = wanted[0]?.text ?? '';
        return next[0] === '-' || next.includes('*') || reading.doubts.some((text) => text.includes(next))
          ? undefined
          : [];
      }
      const args = (stretches[stretch] as string[])
        .slice(at + 1, at + MOST_WORDS)
        .map((text) => text.replace(/}$/, ''));
      const words = args.map(
        (text): Word => (text.includes('$') ? { text, shape: text.slice(0, text.indexOf('$')) + HOLE } : literal(text)),
      );
      calls.push({
        program,
        args,
        words: [literal(program), ...words],
        cwd: reading.cwd,
        // The text may have changed folder or branch first.
        cwdKnown: false,
        env: new Map(),
        input: undefined,
        condition: '',
      });
    }
  }
  return calls;
}
