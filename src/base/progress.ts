/** Told how far long work has come. */
export type Progress = (work: string, done: number, total: number) => void;
