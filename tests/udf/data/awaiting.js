// Adds up its input with `for await`.
async function main() {
  let sum = 0;
  for await (const line of require('readline').createInterface({ input: process.stdin })) sum += Number(line);
  console.log(String(sum));
  process.exit(Number(process.argv[2] ?? 0));
}
main();
