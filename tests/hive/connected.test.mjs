// `skep serve --connect` against real Hive.
import { connectedTests } from '../support/connected.mjs';
import { openHive } from '../support/hive.mjs';

connectedTests(openHive, "select count(*) from teas where reflect('java.lang.Thread', 'sleep', id * 0L + 300000) is null");
