const ENGLISH = `a about after again all also am an and any are as at be because been before being between both but by
can could did do does doing during each for from had has have having he her here hers herself him himself his how i if
in into is it its itself just me might more most must my myself no nor not of on once only or other our ours out over
own same shall she should so some such than that the their theirs them themselves then there these they this those
through to too until up us very was we were what when where which while who whom whose why will with would you your
yours`;

let stopWords: Set<string> | undefined;

export function isStopWord(word: string): boolean {
  stopWords ??= new Set(ENGLISH.split(/\s/));
  return stopWords.has(word);
}
