// What the page learns of the browser's storage, and asks of it.
import type { OpenOptions, Session, StorageNews } from '../loader/api';

/** Another tab's script may commit hundreds of times a second. */
const CHANGES_MS = 200;

interface Watch {
  listeners: Set<(news: StorageNews) => void>;
  /** Why writes are being refused, for a listener that comes later. */
  trouble?: StorageNews;
  timer?: number;
}

const watches = new WeakMap<Session, Watch>();

/** `Skep.open`, for a session that any number of components can {@link watchStorage}. */
export async function openWatched(options: OpenOptions): Promise<Session> {
  const watch: Watch = { listeners: new Set() };
  const tell = (news: StorageNews) => watch.listeners.forEach((listener) => listener(news));
  const onStorage = (news: StorageNews) => {
    if (news === 'changed') {
      watch.timer ??= setTimeout(() => {
        watch.timer = undefined;
        tell(news);
      }, CHANGES_MS);
    } else {
      watch.trouble = news === 'full' || news === 'failing' ? news : undefined;
      tell(news);
    }
  };
  const session = await Skep.open({ ...options, onStorage });
  watches.set(session, watch);
  return session;
}

export function watchStorage(session: Session, listener: (news: StorageNews) => void, until: AbortSignal): void {
  const watch = watches.get(session);
  if (!watch || until.aborted) return;
  watch.listeners.add(listener);
  until.addEventListener('abort', () => watch.listeners.delete(listener));
  if (watch.trouble) listener(watch.trouble);
}

let hasAsked = false;

/** Asks the browser not to evict the warehouse when its disk runs low. Plain-HTTP pages and sandboxed frames cannot. */
export function askToKeepStorage(): void {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => false);
  hasAsked = true;
}

export async function isStorageKept(): Promise<boolean> {
  return (await navigator.storage?.persisted?.().catch(() => false)) ?? false;
}
