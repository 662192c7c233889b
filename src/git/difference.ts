/** A path's blob before and after. Absent where there is no regular file: links and submodules are never read. */
export interface Difference {
  before?: string;
  after?: string;
}
