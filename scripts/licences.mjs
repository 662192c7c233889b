import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Our licence, then that of every package that has code among `inputs`. */
export function licenceNotices(root, inputs) {
  const folders = new Set([...inputs].flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
    const texts = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    const text = texts
      .map((file) =>
        readFileSync(join(root, folder, file), 'utf8')
          .replaceAll('\r', '')
          .trim(),
      )
      .join('\n\n');
    return `${name} ${version} (${license})\n\n${text}`;
  });
  return `${[`byheart\n\n${readFileSync(join(root, 'LICENSE'), 'utf8').trim()}`, ...notices].join(`\n\n${'-'.repeat(72)}\n\n`)}\n`;
}
