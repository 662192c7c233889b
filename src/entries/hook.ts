import { readFileSync } from 'node:fs';
import { loader } from './loader.ts';

const input = process.argv[2] === 'git' ? '' : readFileSync(0, 'utf8');
// Each event runs other code, and so has a code cache of its own. A wrong guess here only costs time.
const event = process.argv[3] ?? /"hook_event_name": ?"(\w{1,30})"/.exec(input)?.[1] ?? process.argv[2];
const { main } = loader(`hook-${event}`)('./hook-main.cjs') as typeof import('./hook-main.ts');
// Gemini and Copilot refuse the tool call when a hook exits with an error.
const answered = main(input).catch((error: unknown) => console.error(`byheart: ${error}`));
// Every write was synchronous, and an orderly shutdown would wait for V8's background compiler.
void answered.then(() => process.exit(0));
