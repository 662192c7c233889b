/** Why a file cannot be read, and where. */
export interface Problem {
  message: string;
  line: number;
}

export function isProblem(value: object): value is Problem {
  return 'message' in value && 'line' in value;
}
