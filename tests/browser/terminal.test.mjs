// The Terminal panel.
import assert from 'node:assert/strict';
import test from 'node:test';
import { useSite } from '../support/browser.mjs';
import { button, gridRows, openWorkbench, retype, showTab, treeItem } from '../support/workbench.mjs';

const site = useSite();

async function openTerminal(t) {
  const page = await openWorkbench(site, t);
  await showTab(page, 'Terminal');
  const input = page.getByRole('textbox', { name: 'Terminal input' });
  const screen = () => page.getByRole('log', { name: 'Terminal output' }).textContent();
  const idle = () => page.locator('.terminal [aria-busy=false]').waitFor();
  await idle();
  return {
    page,
    input,
    screen,
    idle,
    prompt: () => page.locator('.terminal .input .prompt').textContent(),
    /** Pastes lines, presses Enter, and gives what the screen gained. */
    async enter(lines) {
      const { length } = await screen();
      await input.fill(lines);
      await input.press('Enter');
      await idle();
      return (await screen()).slice(length);
    },
  };
}

test('a here-document is put into HDFS and queried, and the other panels follow', async (t) => {
  const { page, enter, prompt } = await openTerminal(t);
  assert.equal(await enter('cat > towns.txt <<EOF\n1,杭州\n2,昆明\nEOF\n'), '[root@localhost ~]# cat > towns.txt <<EOF\n> 1,杭州\n> 2,昆明\n> EOF\n');
  await enter('hadoop fs -mkdir /towns && hadoop fs -put towns.txt /towns\nhive');
  assert.equal(await prompt(), 'hive> ');
  await enter("CREATE EXTERNAL TABLE towns (id INT, name STRING)\nROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/towns';");
  assert.match(await enter('SELECT name FROM towns ORDER BY id DESC;'), /Total jobs = 1[^]*OK\n昆明\n杭州\nTime taken: .* Fetched: 2 row/);
  await treeItem(page, 'Tables', 'towns').waitFor();
  await showTab(page, 'Results');
  assert.deepEqual(await gridRows(page), [['昆明'], ['杭州']]);
  await showTab(page, 'Terminal');
  await enter('quit;');
  assert.equal(await prompt(), '[root@localhost ~]# ');
});

test('hive -e writes only its rows to a file', async (t) => {
  const { enter } = await openTerminal(t);
  assert.match(await enter("hive -e 'SELECT 1 + 1, 3' > out.txt"), /\nOK\n/);
  assert.match(await enter('cat out.txt'), /out\.txt\n2\t3\n$/);
});

test('a Beeline session connects, hides the password and draws its table', async (t) => {
  const { enter, prompt, screen } = await openTerminal(t);
  await enter('beeline\n!connect jdbc:hive2://localhost:10000\nroot\nswordfish');
  assert.equal(await prompt(), '0: jdbc:hive2://localhost:10000> ');
  assert.match(await enter('SELECT 7 AS n;'), /\+----\+\n\| n  \|\n\+----\+\n\| 7  \|\n\+----\+\n1 row selected/);
  assert.doesNotMatch(await screen(), /swordfish/);
});

test('a dated load script is written in vi and run with sh', async (t) => {
  const { page, enter, input, screen } = await openTerminal(t);
  await enter('vi load.sh');
  await retype(page.getByRole('textbox', { name: 'File editor' }), `day=$(date -d "$1 -1 day" +%F)
hive -S -e "CREATE TABLE logs (line STRING) PARTITIONED BY (day STRING);
LOAD DATA LOCAL INPATH 'load.sh' INTO TABLE logs PARTITION (day = '$day'); SHOW PARTITIONS logs"
`);
  await button(page, 'Save').click();
  await input.and(page.locator(':focus')).waitFor();
  assert.match(await screen(), /# vi load\.sh\n$/);
  assert.match(await enter('sh load.sh 2024-03-01'), /\nday=2024-02-29\n$/);
});

test('arrows recall lines, and Tab completes or lists', async (t) => {
  const { page, enter, input, screen } = await openTerminal(t);
  await enter('echo one\necho two');
  await input.press('ArrowUp');
  await input.press('ArrowUp');
  assert.equal(await input.inputValue(), 'echo one');
  await input.fill('cat sample/te');
  await input.press('Tab');
  await page.waitForFunction(() => document.activeElement.value === 'cat sample/teas.tsv ');
  await input.fill('cat sample/orders-2024-0');
  await input.press('Tab');
  await page.getByRole('log').getByText('orders-2024-06.csv').waitFor();
  await input.press('Control+l');
  assert.equal(await screen(), '');
});

test('the Enter that ends a Chinese composition does not run the line', async (t) => {
  const { page, input, screen, idle } = await openTerminal(t);
  const ime = await page.context().newCDPSession(page);
  await input.pressSequentially('echo ');
  await ime.send('Input.imeSetComposition', { text: 'cha', selectionStart: 3, selectionEnd: 3 });
  await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await ime.send('Input.insertText', { text: '茶' });
  assert.deepEqual([await input.inputValue(), await screen()], ['echo 茶', '']);
  await input.press('Enter');
  await idle();
  assert.equal(await screen(), '[root@localhost ~]# echo 茶\n茶\n');
});

test('Ctrl+C stops an endless loop, and drops the lines pasted after it', async (t) => {
  const { page, input, idle, enter, screen } = await openTerminal(t);
  await input.fill('while true; do echo again; done\necho never');
  await input.press('Enter');
  await page.getByRole('log').getByText('again\nagain').first().waitFor();
  await input.press('Control+c');
  await idle();
  assert.doesNotMatch(await screen(), /never/);
  await input.press('Control+l');
  assert.match(await enter('echo $?'), /\n130\n$/);
});
