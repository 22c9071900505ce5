// All that draws, as one classic script: what the Rust side calls (web-ui/src/bridge.rs), and the two ways to start it.
import { showPage } from 'skep-web-ui';
import { embed } from '../embed/element';
import { writeSnippet } from '../embed/snippet';
import { connectedServer, openBridge } from './bridge';
import { loadCourse, markdownToHtml } from './course';
import { Editor } from './editor';
import { sampleFiles } from './sample';
import * as storage from './storage';
import { copyText, download } from './transfer';
import { loadUi } from './ui';

/** Only Skep's own page has this. */
const ownRoot = document.querySelector('#workbench[data-skep]');

function siteAddress(): string {
  return ownRoot ? location.href.replace(/[?#].*/s, '') : new URL('index.html', SkepSite.base).href;
}

export const page = {
  Editor,
  ...storage,
  connectedServer,
  copyText,
  download,
  embed,
  loadCourse,
  markdownToHtml,
  openBridge,
  sampleFiles,
  siteAddress,
  writeSnippet,
};
globalThis.SkepPage = page;

if (ownRoot) {
  loadUi().then(
    () => showPage(ownRoot),
    (error: Error) => ownRoot.querySelector('.splash')?.replaceChildren(`Skep: ${error.message}`),
  );
}
