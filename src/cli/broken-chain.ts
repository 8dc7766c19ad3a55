export function brokenAt(seq: number): string {
  return `NOT INTACT: the chain is broken at record ${seq}.`;
}
