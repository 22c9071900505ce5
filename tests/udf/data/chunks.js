// Counts the characters of its input, as they come.
let length = 0;
process.stdin.setEncoding('utf8');
process.stdin.on('data', (text) => (length += text.length)).on('end', () => console.log(String(length)));
