// Loaded first, and on its own, so that the engine starts while the page is still being drawn.

import { engine } from "./sdk/index.js";

engine.start().catch(() => {}); // The page draws a failure from the engine's status.
