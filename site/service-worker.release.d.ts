/** The deployment that a service worker keeps. `files` maps each path to its integrity hash. */
declare const RELEASE: { id: string; assets: string; files: Record<string, string> };
