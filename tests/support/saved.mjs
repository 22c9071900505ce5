// Ways in which editors save a text.

const windows = (text) => text.replaceAll('\n', '\r\n');
const utf16 = (text) => Buffer.from(`\ufeff${windows(text)}`, 'utf16le');

/** Those that must give the same result as plain UTF-8. */
export const SAVED_FORMS = {
  'UTF-8 with a byte order mark and CRLF': (text) => Buffer.from(`\ufeff${windows(text)}`),
  'lines that end in CR': (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'UTF-16LE': utf16,
  'UTF-16BE': (text) => utf16(text).swap16(),
};

/** For a text whose only Chinese is 茶. */
export const AS_GBK = (text) => Buffer.from(windows(text).replaceAll('茶', '\xb2\xe8'), 'latin1');
