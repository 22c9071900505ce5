// Has the site kept for use offline. A page on plain HTTP, or in another site's frame, goes without.

/** By then the page's own downloads are in the browser's cache, or nearly. */
const DELAY_MS = 3000;

if (window === parent && 'serviceWorker' in navigator) {
  const register = () => navigator.serviceWorker.register('service-worker.js').catch(console.warn);
  addEventListener('load', () => setTimeout(register, DELAY_MS));
}

export {};
