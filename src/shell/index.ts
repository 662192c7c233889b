export { matchCommand } from './match.ts';
export { readCommand } from './read.ts';
export type { Invocation, Match, Reading } from './reading.ts';
export { isKnown, type Word } from './word.ts';
