import { ByheartError } from '../base/errors.ts';
import { querying } from './read-tools.ts';
import type { Tool } from './tool.ts';

export const code: Tool = {
  name: 'code',
  title: 'Search the code',
  description:
    'Find where something is handled in the committed code, by plain words or names. Gives path, line, snippet and the records that cite the file.',
  effect: 'reads',
  shape: querying,
  run() {
    throw new ByheartError('usage', 'Code search is not in this build.', 'Use git grep.');
  },
};
