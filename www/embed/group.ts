// The elements of a page that share a warehouse: prepares it for them, and tells each when another has changed it.
import { type Look, Warehouse } from 'skep-web-ui';
import { chosen, fellows, kindOf, warehouseOf } from './attributes';
import { gather, sourcesOf } from './data';

const groups = new Map<string, Group>();

export class Group {
  readonly warehouse: Warehouse;
  readonly keepsText: boolean;
  readonly status: Omit<Look, 'isChinese' | 'isDark' | 'panels'> = { revision: 0, round: 0, isPreparing: false, trouble: undefined };
  readonly #redraws = new Set<() => void>();
  /** The sources that the warehouse was last prepared from. */
  #prepared = '';
  #work = Promise.resolve();
  #isDue = false;

  static of(element: Element): Group {
    const name = warehouseOf(element);
    const group = groups.get(name) ?? new Group(name, element);
    groups.set(name, group);
    return group;
  }

  private constructor(
    private readonly name: string,
    first: Element,
  ) {
    const [persist = 'all'] = fellows(first).flatMap((element) => chosen(element, 'persist'));
    this.warehouse = new Warehouse(name, persist === 'all');
    this.keepsText = persist !== 'none';
  }

  /** The engine stops when the last member has left, as on a site that swaps its content. */
  join(redraw: () => void, life: AbortSignal): void {
    this.#redraws.add(redraw);
    life.addEventListener('abort', () => {
      this.#redraws.delete(redraw);
      if (this.#redraws.size > 0) return;
      groups.delete(this.name);
      void this.#work.then(() => this.warehouse.close());
    });
  }

  /** Unless it `isForced`, tables that were made from the same data at an earlier visit are kept. */
  prepare(asker: Element, isForced: boolean): void {
    // A lesson holds its own data.
    if (kindOf(asker) === 'lesson') return;
    const sources = sourcesOf(fellows(asker));
    const hasNone = !sources.hasSample && sources.setups.length + sources.files.length === 0;
    // A page with no data of its own goes on with what another page has put in a named warehouse.
    if (!isForced && (this.#prepared === JSON.stringify(sources) || (hasNone && this.name.startsWith('named')))) return;
    this.#prepared = JSON.stringify(sources);
    Object.assign(this.status, { isPreparing: true, trouble: undefined, round: this.status.round + Number(isForced) });
    this.changed();
    const work = (this.#work = this.#work.then(async () => {
      try {
        await this.warehouse.prepare(await gather(sources, asker), isForced);
      } catch (error) {
        this.status.trouble = error instanceof Error ? error.message : String(error);
      }
      this.status.isPreparing = work !== this.#work;
      this.changed();
    }));
  }

  changed(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    setTimeout(() => {
      this.#isDue = false;
      this.status.revision += 1;
      for (const redraw of this.#redraws) redraw();
    });
  }
}
