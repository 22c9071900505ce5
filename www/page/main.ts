// What the Rust side of the page calls (web-ui/src/bridge.rs).
import { copyText, download } from './transfer';
import { loadCourse, markdownToHtml } from './course';
import { Editor } from './editor';
import { sampleFiles } from './sample';

let hasAsked = false;

/** Asks the browser not to evict the warehouse when its disk runs low. Plain-HTTP pages and sandboxed frames cannot. */
function askToKeepStorage(): void {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => false);
  hasAsked = true;
}

Object.assign(globalThis, { SkepPage: { Editor, askToKeepStorage, copyText, download, loadCourse, markdownToHtml, sampleFiles } });
