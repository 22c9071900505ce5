// Kills workers, tabs and the browser while they write. `cargo xtask crashes` asks for more than the quick few.
import { test } from 'node:test';
import { useSite } from '../support/browser.mjs';
import { crashes, KILLERS, tally } from '../support/crashes.mjs';
import { useFirefox } from '../support/firefox.mjs';

const count = Number(process.env.SKEP_CRASHES ?? 10);
const seed = Number(process.env.SKEP_SEED ?? 1);

// Puppeteer reaches neither Firefox's nested workers nor its tabs' processes.
for (const [browser, site, killers, share] of [
  ['Chromium', useSite(), Object.keys(KILLERS), 1],
  ['Firefox', useFirefox(), ['Coordinator', 'Tab closed', 'Browser'], 0.15],
]) {
  test(`a crash loses no acknowledged statement, halves none and leaves no block, in ${browser}`, async (context) => {
    const profile = site.profile(context);
    const kills = await crashes({ profile, url: site.url('api.html'), killers, count: Math.max(killers.length, count * share), seed });
    const left = kills.reduce((sum, kill) => sum + kill.left, 0);
    context.diagnostic(`\n${tally(kills, 'killer')}\n\n${tally(kills, 'kind')}\n\n${left} blocks reclaimed at reopening`);
  });
}
