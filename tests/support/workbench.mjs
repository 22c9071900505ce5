// Drives the workbench as a user does, by the names on its controls. `page` is a tab that shows it in English.

/** Opens the workbench in a new tab with storage of its own, and waits for its engine. */
export async function openWorkbench(site, test, options = {}, name = '') {
  const page = await site.open(test, name, options);
  page.setDefaultTimeout(20_000);
  await ready(page);
  return page;
}

export const ready = (page) => page.locator('.storage.saving').waitFor();
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const editor = (page) => page.getByRole('textbox', { name: 'HiveQL editor' });
export const showTab = (page, name) => page.getByRole('tab', { name, exact: true }).click();

/** A row of the Tables or Files tree, by its exact label. */
export function treeItem(page, tree, label) {
  return page.getByRole('tree', { name: tree }).getByRole('treeitem').filter({ has: page.getByText(label, { exact: true }) });
}

/** Replaces the text of the editor that `box` is. */
export async function retype(box, text) {
  await box.focus();
  await box.press('ControlOrMeta+a');
  if (text.length > LONGEST_TYPED) await box.evaluate(paste, text);
  else await (text ? box.page().keyboard.insertText(text) : box.press('Delete'));
}

/** The browser takes minutes to insert thousands of lines as if they were typed. */
const LONGEST_TYPED = 5000;

function paste(element, text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
}

/** Waits until no script or upload is under way. */
export const settled = (page) => page.locator('.progress').waitFor({ state: 'detached', timeout: 120_000 });

/** Runs the editor's script, after typing `script` there if one is given, and waits for it to end. */
export async function run(page, script) {
  if (script !== undefined) await retype(editor(page), script);
  await page.locator('.scripts .primary').click();
  await settled(page);
}

/** The text of the cells that the grid has drawn, row by row. */
export async function gridRows(page) {
  const grid = page.getByRole('grid');
  await grid.waitFor();
  await grid.locator('.waiting').first().waitFor({ state: 'detached' });
  return grid.evaluate((element) =>
    [...element.querySelectorAll('.body [role=row]')].map((row) =>
      [...row.querySelectorAll('[role=gridcell]')].map((cell) => cell.textContent),
    ),
  );
}

/** Uploads through the Files pane, into its selected directory or else /root. */
export async function upload(page, name, content) {
  await page.locator('.files input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  await page.getByRole('tab', { name, exact: true }).waitFor();
}

/** Chooses from one of the menus. */
export async function choose(page, menu, item) {
  await page.getByTitle(menu, { exact: true }).click();
  await button(page, item).click();
}

/** The bytes of the download that `action` starts. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}
