import { loader } from './loader.ts';

const { main } = loader(`cli-${process.argv[2]}`)('./cli-main.cjs') as typeof import('../cli/main.ts');
void main(process.argv.slice(2));
