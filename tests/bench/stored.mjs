// Queries over text in IndexedDB with default settings: each as the first after a reload, and the memory that all take.
import { execFileSync } from 'node:child_process';
import { hive, openSession } from '../support/browser.mjs';
import { geometricMean, printHeader, printRow, timeInPage } from './measure.mjs';
import { loadText } from './setups.mjs';

const POLL_MILLIS = 100;

/** The resident memory of all the browser's processes. What they share is counted in each. */
function residentMegabytes(profile) {
  const processes = execFileSync('ps', ['-A', '-ww', '-o', 'rss=,args='], { encoding: 'utf8' }).split('\n');
  return processes.filter((line) => line.includes(profile.folder)).reduce((sum, line) => sum + parseInt(line, 10), 0) * 1024 / 1e6;
}

async function peakMegabytes(profile, work) {
  let peak = residentMegabytes(profile);
  const timer = setInterval(() => (peak = Math.max(peak, residentMegabytes(profile))), POLL_MILLIS);
  await work().finally(() => clearInterval(timer));
  return `${peak.toFixed(0)} MB`;
}

export async function stored(bench) {
  const { profile, url, workers, queries } = bench;
  const page = await profile.open(`${url}api.html`);
  const reopen = async () => {
    await page.reload();
    await openSession(page, { workers });
  };
  printHeader('Peak memory of the whole browser', 'Resident');
  printRow('An empty page', await peakMegabytes(profile, async () => {}));
  await reopen();
  printRow('Upload and LOAD', await peakMegabytes(profile, () => loadText(bench, page)));
  printRow('Each query twice, in one session', await peakMegabytes(profile, async () => {
    for (const [, { hql }] of [...queries, ...queries]) await hive(page, hql);
  }));

  printHeader('The first query after a reload', 'Skep');
  const times = [];
  for (const [name, { hql }] of queries) {
    await reopen();
    times.push(await timeInPage(page, hql));
    printRow(name, times.at(-1));
  }
  printRow(`Geometric mean of ${times.length}`, geometricMean(times));
}
