import type { Command } from 'commander';
import { command, currentContext, type Printing, print } from '../frame.ts';

export function registerSync(program: Command): void {
  command(program, 'sync', 'fetch, merge and push the shared memory')
    .option('--auto', 'ask nothing')
    .action(async (flags: Printing) => {
      const { sync } = await import('../../sync/sync.ts');
      print(flags, await sync(currentContext()), () => ['In sync.']);
    });
}
