// Packs dist/ as it stands, and installs the tarball in a copy of the app.
import { join } from "node:path";
import { root } from "../../../scripts/shell.js";
import { execute, installApp, temporaryFolder } from "./app.js";

const folder = temporaryFolder();
const { stdout } = await execute(root, "npm", ["pack", "--ignore-scripts", "--json", "--pack-destination", folder]);
const [{ filename, files }] = JSON.parse(stdout);

export const tarball = join(folder, filename);
export const packedFiles = files.map(({ path }) => path);
export const app = await installApp(tarball);
