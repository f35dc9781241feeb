/**
 * Keep this deployment for offline use. Call it once the engine is ready, so that the copy comes
 * from the browser's cache. Where service workers are unavailable the page simply stays online.
 */
export function keepOffline() {
  navigator.serviceWorker?.register("service-worker.js").catch((error) => {
    console.warn("The lab will not work offline:", error);
  });
}
