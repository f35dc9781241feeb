/**
 * Wrap `work` so that it runs one at a time, and once more if it was asked for meanwhile.
 * @param {() => Promise<void>} work
 */
export function latest(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
