// The sandbox's first process. It starts Hive, and offers its ports and a shell as Unix sockets in /root/sockets.
import { execFile, spawn } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { PORTS, relay } from './relay.mjs';

fs.mkdirSync('/root/sockets');
for (const [name, port] of Object.entries(PORTS)) relay({ port, host: 'localhost' }).listen(`/root/sockets/${name}`);

net
  .createServer({ allowHalfOpen: true }, async (socket) => {
    socket.on('error', () => socket.destroy());
    const command = await text(socket.iterator({ destroyOnReturn: false }));
    const shell = execFile('sh', ['-c', command], { cwd: '/root', maxBuffer: Infinity }, (error, stdout, stderr) => {
      socket.end(JSON.stringify({ status: error?.code ?? 0, stdout, stderr }));
    });
    shell.stdin.end();
  })
  .listen('/root/sockets/shell');

spawn('hive-java', ['-Xmx3g', 'OneNode'], { cwd: '/tmp', stdio: 'inherit' }).on('exit', () => process.exit(1));
