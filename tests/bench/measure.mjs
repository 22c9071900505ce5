// Timing, and tables of times.

/** Calls `once`, which gives milliseconds, one time to warm up and then `runs` times. */
export async function sample(runs, once) {
  const first = await once();
  const times = [];
  while (times.length < runs) times.push(await once());
  return { first, median: times.sort((a, b) => a - b)[Math.floor(runs / 2)] };
}

export async function elapsed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The milliseconds from the call of `skep.run` to its results, as the page sees them. */
export function timeInPage(page, script) {
  return page.evaluate(async (text) => {
    const start = performance.now();
    const { error } = (await skep.run(text)).at(-1);
    if (error) throw new Error(error.message);
    return performance.now() - start;
  }, script);
}

export const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Prints Markdown, to be pasted into docs/performance.md. */
export function printHeader(...titles) {
  console.log(`\n| ${titles.join(' | ')} |\n|---${'|---:'.repeat(titles.length - 1)}|`);
}

export function printRow(...cells) {
  const shown = cells.map((cell) => (typeof cell === 'number' ? `${cell.toFixed(cell < 10 ? 1 : 0)} ms` : cell));
  console.log(`| ${shown.join(' | ')} |`);
}
