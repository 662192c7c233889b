export type ErrorCode =
  | 'usage'
  | 'invalid'
  | 'secret'
  | 'not-found'
  | 'ambiguous'
  | 'needs-person'
  | 'no-repository'
  | 'git'
  | 'busy'
  | 'read-only'
  | 'disk-full'
  | 'format'
  | 'remote'
  | 'rewritten';

/** A failure that the user can act on: `message` gives the cause and `next` the step to take. */
export class ByheartError extends Error {
  override readonly name = 'ByheartError';
  readonly code: ErrorCode;
  readonly next: string | undefined;

  constructor(code: ErrorCode, message: string, next?: string, cause?: unknown) {
    super(message, { cause });
    this.code = code;
    this.next = next;
  }
}

/** Goes by name, because the hook and the command line are separate bundles with a class each. */
export function isByheartError(error: unknown, code?: ErrorCode): error is ByheartError {
  return error instanceof Error && error.name === 'ByheartError' && (!code || (error as ByheartError).code === code);
}

export function errnoOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The cause and, where one is known, the next step. */
export function explain(error: unknown): string {
  if (isByheartError(error) && error.next) return `${error.message}\n${error.next}`;
  return error instanceof Error ? error.message : String(error);
}
