/** Ends a command with a message for its user. The code is the server's refusal code, or `usage`. */
export class Failure extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** The command line itself is wrong, which exits with 2. */
export function wrongUsage(message: string): Failure {
  return new Failure("usage", message);
}

/** The `code` of one of Node's own errors, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

const FILE_PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "it is not a folder",
  EACCES: "permission is denied",
};

/** Says in plain words why a path that the user named cannot be read. */
export function unreadable(path: string, error: unknown): Failure {
  const problem = FILE_PROBLEMS[systemCode(error) ?? ""] ?? messageOf(error);
  return new Failure("invalid", `Cannot read ${path}: ${problem}.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
