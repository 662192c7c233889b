import { stringify } from 'yaml';
import type { FileChange } from '../git/commit.ts';
import { CONFIG_PATH } from '../record/paths.ts';
import { FORMAT_VERSION } from '../record/vocabulary.ts';

const README = `# Memory for coding agents

byheart keeps this branch. Each Markdown file under \`memory/\` is one
directive, fact, goal or handoff, and hooks hand the right ones to each teammate's agent.

- Edit the files here or with \`byheart edit\`. A file needs only its text.
- \`git log\` shows who saved what.
- The branch shares no history with the code. Do not merge it into a code branch. Nothing on it is run.
`;

/** The first commit of a memory branch. `vercel.json` opts it out of preview deploys. */
export function firstFiles(): FileChange[] {
  return [
    { path: 'README.md', content: README },
    { path: CONFIG_PATH, content: stringify({ format: FORMAT_VERSION }) },
    { path: 'vercel.json', content: `${JSON.stringify({ git: { deploymentEnabled: false } }, null, 2)}\n` },
  ];
}
