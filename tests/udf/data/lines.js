// Prints each line's fields in reverse, after a prefix from the command, and then the number of lines.
const lines = require('readline').createInterface({ input: process.stdin });
let count = 0;
lines.on('line', (line) => {
  count++;
  process.stdout.write(`${process.argv[2] ?? ''}`);
  console.log(line.split('\t').toReversed().join('\t'));
});
lines.on('close', () => console.log('%s\t%d', 'lines', count));
