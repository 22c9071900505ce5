// One function of each kind, and some that keep state.
class Shout {
  static parameters = ['string'];
  static returns = 'string';
  static description = '_FUNC_(text) - The text in capitals';

  evaluate(text) {
    return text === null ? null : text.toUpperCase();
  }
}

class Half {
  static parameters = ['int'];
  static returns = 'int';

  evaluate(n) {
    if (n % 2 !== 0) throw new Error(`${n} is odd`);
    return n / 2;
  }
}

class Counter {
  static returns = 'int';
  static deterministic = false;
  count = 0;

  evaluate() {
    return ++this.count;
  }
}

class Mean {
  static parameters = ['double'];
  static partial = 'struct<total:double,n:int>';
  static returns = 'double';

  init() {
    this.state = { total: 0, n: 0 };
  }

  iterate(x) {
    if (x !== null) this.merge({ total: x, n: 1 });
  }

  terminatePartial() {
    return this.state;
  }

  merge({ total, n }) {
    this.state.total += total;
    this.state.n += n;
  }

  terminate() {
    return this.state.n === 0 ? null : this.state.total / this.state.n;
  }
}

class Letters {
  static parameters = ['string'];
  static columns = { letter: 'string', before: 'array<string>' };

  process(text) {
    const before = [];
    for (const letter of text ?? '') {
      this.forward(letter, before);
      before.push(letter);
    }
  }
}

class Tally {
  static columns = { rows: 'int' };
  rows = 0;

  process() {
    this.rows++;
  }

  close() {
    this.forward(this.rows);
  }
}

module.exports = { Shout, Half, Counter, Mean, Letters, Tally };
