// The package as a user gets it, from `npm pack`, and a static host for pages that use it.
import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { anima, root, run, scratch } from "../support/program.js";

/** A project outside the checkout that has installed the package. */
export const project = scratch();
const npm = (...args) => run("npm", [...args, "--offline", "--silent"], { cwd: project });
writeFileSync(join(project, "package.json"), '{"type": "module"}');
npm("install", "--no-audit", "./" + npm("pack", join(root, "out/web")).trim());
export const installed = join(project, "node_modules/anima");

for (const file of ["anima.js", "anima.wasm"]) cpSync(join(installed, file), join(project, file));
anima(["pack", "moth", "hero", "jellyfish", "-o", "creatures.anima"], { cwd: project });
anima(["pack", "-l", join(root, "tests/c/toys.toml"), "-o", "toys.anima"], { cwd: project });

/** Serves the project, knowing no type for WebAssembly. `asked` is every path that was asked for. */
export async function serve() {
  const asked = [];
  const types = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };
  const server = createServer(async ({ url }, reply) => {
    asked.push(url);
    const bytes = await readFile(join(project, url)).catch(() => null);
    const headers = { "Content-Type": types[extname(url)] ?? "text/plain", Connection: "close" };
    reply.writeHead(bytes ? 200 : 404, headers).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { asked, origin: `http://127.0.0.1:${server.address().port}` };
}
