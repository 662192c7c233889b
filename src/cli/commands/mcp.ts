import type { Command } from 'commander';

export function registerMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve memory to an agent over MCP, on standard input and output')
    .action(async () => (await import('../../mcp/start.ts')).startServer(process.cwd()));
}
