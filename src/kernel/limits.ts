// Sizes past which input is refused at once.

export const MAX_MCP_BODY_BYTES = 256 * 1024;
export const MAX_JSON_DEPTH = 32;
export const MAX_TEXT_CHARACTERS = 2000;
export const MAX_IMPORT_BYTES = 200 * 1024 * 1024;
export const MAX_IMPORT_ROWS = 1_000_000;
export const MAX_POLICY_FILE_BYTES = 2 * 1024 * 1024;
export const MAX_CALLS_PER_MINUTE = 1_000_000;
