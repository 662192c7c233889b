// Credentials that secretlint's preset misses. Apart from the scanner, because hooks mask with them too.

export interface SecretPattern {
  rule: string;
  /** In lower case. Text with none of these cannot match, which spares a hook compiling the pattern. */
  cues: string[];
  /** The first group, when there is one, is the secret, and counts only if it looks like a real value. */
  pattern: RegExp;
}

const NAME =
  '(?:password|passwd|passphrase|pwd|secret|token|api[_-]?key|access[_-]?key|private[_-]?key|secret[_-]?key)';

const NAME_CUES = ['pass', 'pwd', 'secret', 'token', 'key'];

export const SECRET_PATTERNS: SecretPattern[] = [
  {
    rule: 'aws-access-key-id',
    cues: ['akia', 'asia'],
    pattern: /\b(?:AKIA|ASIA)(?![A-Z0-9]{9}EXAMPLE)[A-Z0-9]{16}\b/g,
  },
  { rule: 'google-api-key', cues: ['aiza'], pattern: /\bAIza[\w-]{35}(?![\w-])/g },
  { rule: 'stripe-key', cues: ['_live_', '_test_'], pattern: /\b[sr]k_(?:live|test)_[A-Za-z0-9]{20,}/g },
  { rule: 'api-key', cues: ['sk-'], pattern: /(?<![\w-])sk-(?=[\w-]{0,200}[A-Z])([\w-]{32,})/g },
  { rule: 'jwt', cues: ['eyj'], pattern: /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/g },
  {
    rule: 'private-key',
    cues: ['-----begin'],
    pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----\s{1,20}[A-Za-z0-9+/=]{30,}/g,
  },
  {
    rule: 'authorization-header',
    cues: ['bearer', 'authorization'],
    pattern: /\b(?:Bearer|Authorization: {0,3}(?:Basic|Token)) {1,3}([\w.~+/=-]{16,})/gi,
  },
  { rule: 'password-in-url', cues: ['@'], pattern: /:\/\/[^\s:/@]{0,100}:([^\s/@]{4,200})@/g },
  {
    rule: 'assigned-secret',
    cues: NAME_CUES,
    pattern: new RegExp(`${NAME}["']? {0,3}[:=] {0,3}["'\`]?([^\\s"'\`,;]{8,200})`, 'gi'),
  },
  {
    rule: 'stated-password',
    cues: NAME_CUES,
    pattern: /\b(?:password|passphrase|api key|token|secret) is:? ["'`]?([^\s"'`,;]{8,200})/gi,
  },
];

/** False for a placeholder, a variable, a path, code or a plain word: prose about a secret is no secret. */
export function looksReal(value: string): boolean {
  const bare = value.replace(/[.)]+$/, '');
  if (/^[$%<{[(/~.*]|[(<{]|:\/\/|\.\.\.|example|placeholder|your[_-]|xxxx|\*\*\*|redacted/i.test(bare)) return false;
  const isName = /^[A-Z][A-Z0-9]*([-_][A-Z0-9]+)+$|^[a-z]+\d*([-_./][a-zA-Z]+\d*)+$|^\d+[-a-z]+$/.test(bare);
  return !isName && /[a-z]/i.test(bare) && /\d/.test(bare);
}

/** For local notes. It also hides every long mix of letters and digits, which covers the formats that secretlint knows. */
export function maskSecrets(text: string): string {
  const lower = text.toLowerCase();
  const block = text.indexOf('-----BEGIN ');
  let masked = block < 0 ? text : `${text.slice(0, block)}[secret]`;
  for (const { rule, cues, pattern } of SECRET_PATTERNS) {
    if (!cues.some((cue) => lower.includes(cue))) continue;
    masked = masked.replace(pattern, (match: string, value: unknown) => {
      if (typeof value !== 'string') return '[secret]';
      return rule !== 'stated-password' || looksReal(value) ? match.replace(value, '[secret]') : match;
    });
  }
  return masked.replace(/[\w+=-]{20,}/g, (word) => (/\d|[A-Za-z]{30}/.test(word) ? '[secret]' : word));
}
