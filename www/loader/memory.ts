// The contents of a `storage: 'memory'` warehouse. They are kept by the page, so that they outlive any worker.

/** Sent by engine/wasm/src/storage/memory.rs. */
export type MemoryOrder =
  | { put: [id: string, bytes: ArrayBuffer] }
  | { commit: [key: string, value: string | undefined][] }
  | { delete: string[] }
  | { get: string }
  | { list: 'records' | 'blocks' };

export class Memory {
  private generation = 0;
  private readonly records = new Map<string, string>();
  private readonly blocks = new Map<string, ArrayBuffer>();

  /** Only `get` and `list` have an answer. */
  obey(order: MemoryOrder): unknown {
    if ('get' in order) return this.blocks.get(order.get)?.slice(0) ?? null;
    if ('list' in order) {
      if (order.list === 'blocks') return [...this.blocks.keys()];
      return [this.generation, [...this.records.keys()], [...this.records.values()]];
    }
    if ('put' in order) this.blocks.set(...order.put);
    if ('delete' in order) for (const id of order.delete) this.blocks.delete(id);
    if ('commit' in order) {
      this.generation += 1;
      for (const [key, value] of order.commit) {
        if (value === undefined) this.records.delete(key);
        else this.records.set(key, value);
      }
    }
    return undefined;
  }
}
