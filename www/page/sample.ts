// The sample that an empty workspace starts with: half a year of an imaginary tea shop's orders.

const directory = '/root/sample';
const months = ['2024-01', '2024-02', '2024-03', '2024-04', '2024-05', '2024-06'];
const cities = ['Shanghai', 'Beijing', 'Hangzhou', 'Chengdu', 'Guangzhou', 'Xiamen', 'Kunming', 'Nanjing'];

const teas = [
  ['Longjing', '龙井', 'green', '68.00', 'nutty|sweet'],
  ['Tieguanyin', '铁观音', 'oolong', '52.00', 'floral|creamy'],
  ['Jasmine Pearl', '茉莉龙珠', 'scented', '36.50', 'floral'],
  ['Ripe Pu-erh', '熟普洱', 'dark', '45.00', 'earthy|smooth'],
  ['Keemun', '祁门红茶', 'black', '42.00', 'fruity|malty'],
  ['Biluochun', '碧螺春', 'green', '59.90', 'fruity|fresh'],
  ['Da Hong Pao', '大红袍', 'oolong', '98.00', 'roasted|mineral'],
  ['Silver Needle', '白毫银针', 'white', '120.00', 'sweet|delicate'],
  ['Dianhong', '滇红', 'black', '38.00', 'malty|sweet'],
  ['White Peony', '白牡丹', 'white', '48.50', 'floral|fresh'],
  ['Lapsang Souchong', '正山小种', 'black', '55.00', 'smoky'],
  ['Junshan Yinzhen', '君山银针', 'yellow', '135.00', 'mellow|sweet'],
];

const setup = `-- Makes the teashop database from the files beside this one. It is safe to run again.
CREATE DATABASE IF NOT EXISTS teashop;

CREATE TABLE IF NOT EXISTS teashop.teas (
  id INT, name STRING, name_zh STRING, kind STRING, price DECIMAL(6,2), notes ARRAY<STRING>
)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' COLLECTION ITEMS TERMINATED BY '|';
LOAD DATA LOCAL INPATH '${directory}/teas.tsv' OVERWRITE INTO TABLE teashop.teas;

CREATE TABLE IF NOT EXISTS teashop.orders (id INT, ordered DATE, city STRING, tea_id INT, tins INT, rating INT)
PARTITIONED BY (month STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
${months
  .map((month) => {
    const target = `TABLE teashop.orders PARTITION (month = '${month}')`;
    return `LOAD DATA LOCAL INPATH '${directory}/orders-${month}.csv' OVERWRITE INTO ${target};\n`;
  })
  .join('')}`;

/** Each file's path and text. The same every time, so that a class can compare answers. */
export function sampleFiles(): [string, string][] {
  let seed = 2024;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const below = (limit: number) => Math.floor(random() * limit);
  const favouringFirst = (limit: number) => Math.floor(random() ** 1.7 * limit);

  let id = 0;
  const orders = months.map((month, index): [string, string] => {
    const count = 800 + index * 120 + below(100);
    const lines = Array.from({ length: count }, (_, row) => {
      const day = String(1 + Math.floor((row * 28) / count)).padStart(2, '0');
      const city = cities[favouringFirst(cities.length)];
      const rating = below(4) ? 5 - favouringFirst(4) : '\\N';
      return `${[++id, `${month}-${day}`, city, 1 + favouringFirst(teas.length), 1 + favouringFirst(5), rating]}\n`;
    });
    return [`${directory}/orders-${month}.csv`, lines.join('')];
  });
  const teaLines = teas.map((tea, index) => `${[index + 1, ...tea].join('\t')}\n`);
  return [[`${directory}/teas.tsv`, teaLines.join('')], ...orders, [`${directory}/setup.hql`, setup]];
}
