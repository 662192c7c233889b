import { Command } from 'commander';
import { explain } from '../base/errors.ts';
import { writeOut } from '../base/stdout.ts';
import { VERSION } from '../base/version.ts';
import { registerLocal } from './commands/local.ts';
import { registerMcp } from './commands/mcp.ts';
import { registerPlumbing } from './commands/plumbing.ts';
import { registerRead } from './commands/read.ts';
import { registerSync } from './commands/sync.ts';
import { registerWrite } from './commands/write.ts';

export function createProgram(): Command {
  const program = new Command('byheart')
    .description('Memory for coding agents, committed to git')
    .version(VERSION)
    .configureOutput({ writeOut })
    .showHelpAfterError('(add --help for usage)');
  registerWrite(program);
  registerRead(program);
  registerSync(program);
  registerLocal(program);
  registerMcp(program);
  registerPlumbing(program);
  return program;
}

export async function main(args: string[]): Promise<void> {
  try {
    await createProgram().parseAsync(args, { from: 'user' });
  } catch (error) {
    process.stderr.write(`byheart: ${explain(error)}\n`);
    process.exitCode = 1;
  }
}
