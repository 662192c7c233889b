export type Detection = {
  /** The person asked, in so many words, for this to be remembered. */
  explicit: boolean;
  /** The sentences that hold the durable part, at most 500 characters. */
  statement: string;
};

const REQUEST = /^(?:please )?(?:remember(?: that |:)|save this to memory|note for future sessions)/i;
const RULE = /^(?:please |no, )?(?:always|never|from now on|going forward|i prefer|we use)\b|\bmy explicit approval/i;

/** Spots a standing rule, preference or correction in a prompt. */
export function detect(prompt: string): Detection | undefined {
  if (prompt.trimStart().startsWith('<')) return undefined;
  const sentences = prompt.slice(0, 4000).split(/\n|(?<=[.!?]) /);
  const request = sentences.find((sentence) => REQUEST.test(sentence));
  const statement = request ?? sentences.find((sentence) => RULE.test(sentence));
  return statement ? { explicit: request !== undefined, statement: statement.slice(0, 500) } : undefined;
}
