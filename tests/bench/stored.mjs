// Queries over text in IndexedDB with default settings: each as the first after a reload, and the memory that all take.
import fs from 'node:fs';
import { hive, openSession } from '../support/browser.mjs';
import { geometricMean, printHeader, printRow, timeInPage } from './measure.mjs';
import { loadText } from './setups.mjs';

const POLL_MILLIS = 250;

/** The memory of all the browser's processes, with what they share counted once. Only Linux says that. */
function residentMegabytes(profile) {
  const read = (id, file) => fs.readFileSync(`/proc/${id}/${file}`, 'utf8');
  const kilobytes = (id) => {
    try {
      return read(id, 'cmdline').includes(profile.folder) ? Number(read(id, 'smaps_rollup').match(/^Pss:\s*(\d+)/m)[1]) : 0;
    } catch {
      // It is no process, or has just ended.
      return 0;
    }
  };
  return (fs.readdirSync('/proc').reduce((sum, id) => sum + kilobytes(id), 0) * 1024) / 1e6;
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
