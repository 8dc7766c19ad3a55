import { readUpTo } from "../../../kernel/streams.ts";
import { type OpenedFile, tooLarge, UPLOAD_LIMITS } from "./file.ts";
import { bytesOf, openFile } from "./open.ts";

/** A request whose body is the file. */
export async function openUpload(
  request: Parameters<typeof readUpTo>[0],
  encoding?: string,
): Promise<OpenedFile> {
  const whole = await readUpTo(request, UPLOAD_LIMITS.textBytes);
  if (whole === null) throw tooLarge("file", UPLOAD_LIMITS.textBytes, UPLOAD_LIMITS);
  return openFile(bytesOf(whole), UPLOAD_LIMITS, encoding);
}
