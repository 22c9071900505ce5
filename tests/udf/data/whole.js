#!/usr/bin/env node
// Reads all of its input at once, and leaves its last line unfinished.
const fs = require('node:fs');
process.stdout.write(fs.readFileSync(0, 'utf8').trim().split('\n').toSorted().join('+'));
