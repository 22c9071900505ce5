// A class shaped like Hive's UDF, UDAF or UDTF, run over a batch. The caller is engine/functions/src/scripts/bind.rs.
import { read, type Values, type Writer, writer } from './columns';
import { current, type Instance, type Load, Misuse, type Script } from './script';

type Evaluator = Record<string, ((...values: unknown[]) => unknown) | undefined>;
type Class = (new () => Evaluator) & Record<string, unknown>;

const METHODS = ['evaluate', 'process', 'close', 'iterate', 'terminatePartial', 'merge', 'terminate'];

function describe(declared: Class) {
  const list = (value: unknown) => (value === undefined ? null : [value].flat().map(String));
  const example = new declared();
  const { parameters, returns, columns, partial, deterministic, description } = declared;
  const pairs = typeof columns === 'object' && columns && !Array.isArray(columns) ? Object.entries(columns).flat() : undefined;
  const methods = METHODS.filter((method) => typeof example[method] === 'function');
  return [methods, parameters, returns, pairs, partial, deterministic, description].map(list);
}

/** Calls a method of each row's object with the row's values, and passes on what it returns. */
function eachRow(method: string, rows: number, columns: Values[], object: (row: number) => Evaluator | undefined, result?: Writer) {
  const values: unknown[] = columns.map(() => null);
  current.arguments = values;
  for (let row = 0; row < rows; row++) {
    for (let at = 0; at < columns.length; at++) values[at] = (columns[at] as Values)[row];
    const evaluator = object(row);
    // Spreading costs more than most functions do.
    const returned = values.length === 1 ? evaluator?.[method]?.(values[0]) : evaluator?.[method]?.(...values);
    if (result) result.push(returned);
    else if (returned !== undefined && returned instanceof Promise) throw new Misuse('gave a Promise, but a function cannot be async');
  }
}

/** Writes the rows that a table function forwards, and gives the input row that each came from. */
function generate(table: Evaluator, method: string, rows: number, columns: Values[], outputs: Writer[]): number[] {
  const sources: number[] = [];
  let source = 0;
  table.forward = (...values) => {
    if (values.length !== outputs.length) throw new Misuse(`forwarded ${values.length} value(s), but there are ${outputs.length} column(s)`);
    for (let at = 0; at < values.length; at++) (outputs[at] as Writer).push(values[at]);
    sources.push(source);
  };
  eachRow(method, rows, columns, (row) => ((source = row), table));
  return sources;
}

/** For a file that only had to be parsed. */
export const declaringNothing: Instance = (_method, _rows, _inputs, outputs) => outputs.map((output) => {
  const nothing = writer(output);
  nothing.push(null);
  return nothing.finish();
});

export function openFunction(script: Script, load: Load): Instance {
  const declared = load({ modules: {} }) as Class | null;
  if (!declared) throw new Misuse(`class ${script.className} is not declared at the top level of the file`);

  let only: Evaluator | undefined;
  let groups: (Evaluator | undefined)[] = [];
  const group = (number: number) => {
    let evaluator = groups[number];
    if (!evaluator) {
      evaluator = groups[number] = new declared();
      evaluator.init?.();
    }
    return evaluator;
  };

  return (method, rows, inputs, outputs) => {
    const columns = inputs.map(read);
    const spent = { bytes: 0 };
    const writers = outputs.map((output) => writer(output, spent));
    const [first, ...others] = writers as [Writer, ...Writer[]];
    if (method === 'process' || method === 'close') {
      const sources = generate((only ??= new declared()), method, method === 'close' ? 1 : rows, columns, others);
      const numbers = { heads: new Int32Array(sources.length), bytes: new Uint8Array(new Float64Array(sources).buffer) };
      return [{ ...first.finish(), ...numbers }, ...others.map((output) => output.finish())];
    }
    if (method === 'describe') {
      first.push(describe(declared));
    } else if (method === 'evaluate') {
      eachRow(method, rows, columns, () => (only ??= new declared()), first);
    } else if (method === 'iterate' || method === 'merge') {
      const [numbers, ...values] = columns as [Float64Array, ...Values[]];
      eachRow(method, rows, values, (row) => (method === 'merge' && values[0]?.[row] === null ? undefined : group(numbers[row] as number)));
    } else {
      eachRow(method, rows, [], group, first);
      groups = [];
    }
    return writers.map((output) => output.finish());
  };
}
