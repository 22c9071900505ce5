// Times `skep hiveserver2` through the JDBC driver, over a saved warehouse. SKEP names a release build.
import { jdbcProgram, scratch, startServer } from '../support/hiveserver2.mjs';

const endings = [];
const run = { after: (ending) => endings.unshift(ending) };
try {
  const time = await jdbcProgram(run, 'Timing');
  console.log(await time(...Object.values(await startServer(run, ['--home', scratch(run)]))));
} finally {
  endings.forEach((ending) => ending());
}
