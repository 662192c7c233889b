import type { Command } from 'commander';
import { plural } from '../../base/words.ts';
import type { ViewOptions } from '../../view/write.ts';
import { command, currentContext, type Printing, print } from '../frame.ts';

export function registerView(program: Command): void {
  command(program, 'view', 'write memory as one HTML file that works offline, and print its path')
    .option('--out <file>', 'where to write it (default: byheart/view.html in the git folder)')
    .option('--personal', 'include your personal records')
    .action(async (flags: ViewOptions & Printing) => {
      const { writeView } = await import('../../view/write.ts');
      const view = await writeView(currentContext(), flags);
      // The path stands alone on standard output, for `open "$(byheart view)"`.
      if (view.personal) process.stderr.write(`The page holds ${plural(view.personal, 'personal record')}.\n`);
      print(flags, view, ({ path }) => [path]);
    });
}
