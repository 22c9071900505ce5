// `cargo xtask hive --serve`: keeps one real HiveServer2 running, to try by hand or to share between runs of the tests.
import { openHive } from '../support/hive.mjs';

const hive = await openHive();
console.log(`${Object.values(hive.urls).join('\n')}\nexport SKEP_HIVE_SERVER=${hive.folder}`);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, hive.close);
