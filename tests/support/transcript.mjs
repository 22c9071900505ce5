// Reads, checks and writes the script tests in tests/scripts. docs/testing.md describes the format.

const WILDCARD = '{{*}}';
const ROW = '-->';
const ERROR = '--!';
const UNORDERED = /^-- unordered\b/;

/** The statements of a script, each with the comments above it and the output recorded below it. */
export function parse(text) {
  const steps = [];
  let [comments, lines] = [[], []];
  for (const line of text.split('\n')) {
    if (lines.length === 0 && line.startsWith(ROW)) steps.at(-1).rows.push(line.slice(ROW.length + 1));
    else if (lines.length === 0 && line.startsWith(ERROR)) steps.at(-1).error = line.slice(ERROR.length + 1);
    else if (lines.length === 0 && /^(--|$)/.test(line)) comments.push(line);
    else lines.push(line);
    if (lines.at(-1)?.endsWith(';')) {
      steps.push({ comments, sql: lines.join('\n').slice(0, -1), rows: [], error: null });
      [comments, lines] = [[], []];
    }
  }
  if (lines.length > 0) throw new Error(`no closing ";" after: ${lines[0]}`);
  return steps;
}

export function format(steps) {
  const lines = steps.flatMap(({ comments, sql, rows, error }) => [
    ...comments,
    `${sql};`,
    ...rows.map((row) => (row ? `${ROW} ${row}` : ROW)),
    ...(error === null ? [] : [`${ERROR} ${error}`]),
  ]);
  return `${lines.join('\n')}\n`;
}

export function matches(pattern, line) {
  const literals = pattern.split(WILDCARD).map((part) => part.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'));
  return new RegExp(`^${literals.join('.*')}$`, 's').test(line);
}

/**
 * `step` with the output of `reply` in place of its own. Recorded lines that still match are kept, wildcards and all,
 * so the step comes back unchanged exactly when the reply is right.
 */
export function withReply(step, reply) {
  const keep = (recorded, line) => (typeof recorded === 'string' && matches(recorded, line) ? recorded : line);
  if (reply.error !== null) return { ...step, rows: [], error: keep(step.error, reply.error.split('\n')[0]) };
  const rows = reply.stdout === '' ? [] : reply.stdout.replace(/\n$/, '').split('\n');
  if (step.comments.some((comment) => UNORDERED.test(comment))) rows.sort();
  return { ...step, rows: rows.map((row, index) => keep(step.rows[index], row)), error: null };
}

/** Replaces the times that Hive prints of its own accord. */
export function maskTimes(text) {
  return text
    .replace(/\d{4}-\d\d-\d\d \d\d:\d\d(?= (\/|\w+:\/))/g, WILDCARD)
    .replace(/\w{3} \w{3} \d\d \d\d:\d\d:\d\d UTC \d{4}/g, WILDCARD)
    .replace(/(?<=(?:Time|_time)\W{1,24})\d{10}\b/g, WILDCARD);
}
