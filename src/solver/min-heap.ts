/** Numbers that come out lowest first. Repeats are allowed. */
export class MinHeap {
  /** In no useful order. */
  readonly items: number[] = [];

  push(item: number): void {
    const { items } = this;
    let at = items.length;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (items[parent] <= item) break;
      items[at] = items[parent];
      at = parent;
    }
    items[at] = item;
  }

  /** Drops items until the lowest passes a test, and returns that one, which stays. */
  lowest(passes: (item: number) => boolean): number | undefined {
    const { items } = this;
    while (items.length > 0 && !passes(items[0])) this.dropLowest();
    return items.length > 0 ? items[0] : undefined;
  }

  private dropLowest(): void {
    const { items } = this;
    const last = items.pop() as number;
    if (items.length === 0) return;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1] < items[child]) child++;
      if (items[child] >= last) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
  }
}
