// The page's modules put their labels into words as they load, so the language comes first.

import { startLanguage } from "./io/language.js";

await startLanguage();
await import("./app.js");
