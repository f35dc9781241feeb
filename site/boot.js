// Runs before the first paint, as a classic script because file:// allows no other kind.
// It picks the theme, and says whether the lab or the examples' plain results are to be shown.
{
  const root = document.documentElement;
  const THEME_KEY = "ambiguity-lab.theme.v1";
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

  /** @param {(storage: Storage) => void} use */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {
      // Storage is blocked, so a choice of theme lasts for this visit.
    }
  };

  /** @param {"file" | "broken"} cause */
  const fallBack = (cause) => {
    delete root.dataset.script;
    root.dataset.fallback ??= cause;
    root.dataset.engine = "failed";
  };

  withStorage((storage) => {
    const theme = storage.getItem(THEME_KEY);
    if (theme === "light" || theme === "dark") root.dataset.theme = theme;
  });

  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("#theme"))) return;
    const theme = (root.dataset.theme ?? system()) === "dark" ? "light" : "dark";
    root.dataset.theme = theme;
    withStorage((storage) =>
      theme === system() ? storage.removeItem(THEME_KEY) : storage.setItem(THEME_KEY, theme),
    );
  });

  // Until the modules have run, the verdict on the page is the opening example's, whatever is typed.
  addEventListener(
    "input",
    ({ target }) => {
      if (target !== document.getElementById("instruction")) return;
      document.querySelector("#verdict-body:not([aria-busy])")?.classList.add("faded");
    },
    { capture: true, once: true },
  );

  /** A script that once arrived damaged may sit in the cache, where a reload does not reach it. */
  const mend = async () => {
    const modules = document.querySelectorAll("script[type=module], link[rel=modulepreload]");
    const changed = [...modules].map(async (module) => {
      /** @param {RequestCache} cache */
      const read = async (cache) =>
        (
          await fetch(`${module.getAttribute("src") ?? module.getAttribute("href")}`, { cache })
        ).text();
      return (await read("force-cache")) !== (await read("reload"));
    });
    const outcomes = await Promise.all(changed.map((one) => one.catch(() => false)));
    if (outcomes.includes(true)) location.reload();
  };

  if (location.protocol === "file:") fallBack("file");
  else root.dataset.script = "";
  addEventListener("DOMContentLoaded", () => {
    if (root.dataset.script !== "") return; // The modules have run, or were never going to.
    fallBack("broken");
    mend();
  });
}
