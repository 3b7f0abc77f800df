import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { anima, scratch } from "../support/program.js";

/** Writes a gallery, and gives its folder, its URL, its catalogue and a reader of its data. */
export function writeSite(args = [], folder = join(scratch(), "the site")) {
  anima(["gallery", ...args, "-o", folder]);
  const read = (name) => {
    const script = readFileSync(join(folder, "data", name), "utf8");
    return JSON.parse(script.slice("animaData(".length, script.lastIndexOf(")")));
  };
  const index = join(folder, "index.html");
  const name = /data\/(catalogue[^"]*)/.exec(readFileSync(index, "utf8"))?.[1] ?? "catalogue.js";
  const catalogue = join(folder, "data", name);
  return { folder, url: pathToFileURL(index).href, read, catalogue, figures: read(name).figures };
}

/** The same, of a library that is one text. */
export function siteOf(toml, folder = undefined) {
  const file = join(scratch(), "given.toml");
  writeFileSync(file, toml);
  return writeSite(["-l", file], folder);
}

/** Serves a folder as a static host would, one level down and cacheable, and gives its URL. */
export async function host(t, folder) {
  const types = { ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer(async ({ url }, reply) => {
    const name = url.replace("/project/", "") || "index.html";
    const bytes = await readFile(join(folder, name)).catch(() => null);
    const type = types[extname(name)] ?? "application/octet-stream";
    const headers = { "Content-Type": type, "Cache-Control": "max-age=600", Connection: "close" };
    reply.writeHead(bytes ? 200 : 404, headers).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  t.after(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/project/`;
}
