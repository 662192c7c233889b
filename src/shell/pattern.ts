/** Splits at blanks, with quotes as in a shell. Nothing is expanded. */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote = '';
  for (const char of text) {
    if (char === quote) quote = '';
    else if (!quote && (char === '"' || char === "'")) {
      quote = char;
      word ??= '';
    } else if (quote || char > ' ') word = (word ?? '') + char;
    else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  if (word !== undefined) words.push(word);
  return words;
}

/** The commands of a pattern, all of which must be in the line: `curl | sh` has two. */
export function patternCommands(pattern: string): string[][] {
  const commands: string[][] = [[]];
  for (const word of splitWords(pattern)) {
    if (word === '|' || word === '&&' || word === ';') commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands.filter((words) => words.length > 0);
}
