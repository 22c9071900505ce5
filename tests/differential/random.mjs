// Seeded choices, so that one seed always gives one script.
export class Random {
  constructor(seed) {
    this.state = (seed * 48271 + 1) % 2147483647;
  }

  /** From 0 to `count - 1`. */
  below(count) {
    this.state = (this.state * 48271) % 2147483647;
    return this.state % count;
  }

  pick(...choices) {
    return choices[this.below(choices.length)];
  }

  times(count, make) {
    return Array.from({ length: count }, (_, at) => make(at));
  }
}
