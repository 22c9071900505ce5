// What the Rust side of the page calls (web-ui/src/bridge.rs).
import { copyText, download } from './transfer';
import { Editor } from './editor';
import { sampleFiles } from './sample';

Object.assign(globalThis, { SkepPage: { Editor, copyText, download, sampleFiles } });
