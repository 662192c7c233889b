/** One line, with each character that would hide, reorder or break the text spelt out. The joiners that scripts need stay. */
export function visible(text: string): string {
  return text.replace(/(?![\t\u200c\u200d])[\p{Cc}\p{Cf}\u2028\u2029]/gu, (char) =>
    char === '\n' ? '\\n' : `\\u{${char.codePointAt(0)?.toString(16)}}`,
  );
}
