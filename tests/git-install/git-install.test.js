// npm clones the last commit and compiles all of it, so this runs only when it is named: `npm test -- git-install`.
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/shell.js";
import { assertAnswers, installApp } from "../package/support/app.js";

test("installed from a git URL, the package works under import and require", async () => {
  const app = await installApp(`git+${pathToFileURL(root)}`);
  await assertAnswers(app, "import.js");
  await assertAnswers(app, "require.cjs");
});
