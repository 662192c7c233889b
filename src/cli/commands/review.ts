import { type Command, Option } from 'commander';
import { command, currentContext, type Printing, print } from '../frame.ts';

export function registerReview(program: Command): void {
  command(program, 'diff <base> <head>', 'summarise for a reviewer what head does to memory since it left base')
    .addOption(new Option('--markdown', 'print Markdown, for a pull request').conflicts('json'))
    .action(async (base: string, head: string, flags: Printing & { markdown?: boolean }) => {
      const { diffOf } = await import('../../audit/diff.ts');
      const { describeDiff, diffAsMarkdown } = await import('../../audit/diff-text.ts');
      print(flags, await diffOf(currentContext(), base, head), flags.markdown ? diffAsMarkdown : describeDiff);
    });

  command(
    program,
    'check [revision]',
    "check one commit's records, or all stores and uncommitted files; fails on errors",
  )
    .addOption(new Option('--github', 'print GitHub annotations (the default in GitHub Actions)').conflicts('json'))
    .action(async (revision: string | undefined, flags: Printing & { github?: boolean }) => {
      const { checkMemory } = await import('../../audit/check.ts');
      const { describeReport, reportAsAnnotations } = await import('../../audit/check-text.ts');
      const report = await checkMemory(currentContext(), revision);
      print(flags, report, flags.github || process.env.GITHUB_ACTIONS ? reportAsAnnotations : describeReport);
      if (!report.ok) process.exitCode = 1;
    });
}
