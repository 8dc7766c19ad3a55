export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

export function totalOf(items: readonly { readonly amountMinor: number }[]): number {
  return sumOf(items, ({ amountMinor }) => amountMinor);
}
