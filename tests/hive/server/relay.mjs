// Carries connections across the wall of the sandbox, whose network is its own.
import net from 'node:net';

/** HiveServer2's ports inside the sandbox. OneNode.java opens them. */
export const PORTS = { plain: 10000, http: 10001, nosasl: 10002, password: 10003 };

/** A server, not yet listening, that joins each client to `target`. Its `cut` drops them all, as a network might. */
export function relay(target) {
  const clients = new Set();
  const server = net.createServer({ noDelay: true }, (client) => {
    const onward = net.connect({ ...target, noDelay: true });
    clients.add(client);
    client.pipe(onward).pipe(client);
    for (const end of [client, onward]) {
      end.on('error', () => end.destroy()).on('close', () => {
        clients.delete(client);
        client.destroySoon();
        onward.destroySoon();
      });
    }
  });
  return Object.assign(server, { cut: () => clients.forEach((client) => client.destroy()) });
}
