import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { tryAnima } from "../../support/program.js";
import { sampleStudio, saveByRename, stopStudios } from "../running_studio.js";

after(stopStudios);

const edit = JSON.stringify({ figure: "firefly", field: "figure/firefly/part/lamp/y", value: 1 });

/** A GET, or with a body a POST, to a studio that the test started. */
function ask({ port }, path, headers = {}, body = undefined) {
  const method = body === undefined ? "GET" : "POST";
  return new Promise((resolve, reject) => {
    request({ host: "127.0.0.1", port, path, method, headers, agent: false }, async (reply) =>
      resolve({ status: reply.statusCode, headers: reply.headers, body: await text(reply) }),
    )
      .on("error", reject)
      .end(body);
  });
}

const statusOf = async (...call) => (await ask(...call)).status;
const tokenOf = ({ url }) => ({ "Anima-Token": new URL(url).searchParams.get("token") });

/** The first news after `seen` for which `holds` is true. */
async function newsAfter(studio, seen = {}, holds = () => true) {
  for (;;) {
    seen = JSON.parse(
      (await ask(studio, `/api/news?run=${seen.run}&version=${seen.version}`)).body,
    );
    if (holds(seen)) return seen;
  }
}

test("it listens on loopback alone", { skip: process.platform !== "linux" }, async () => {
  const { port } = await sampleStudio();
  const hex = port.toString(16).toUpperCase().padStart(4, "0");
  const listening = readFileSync("/proc/net/tcp", "utf8").match(
    RegExp(`\\w+(?=:${hex} \\S+ 0A)`, "g"),
  );
  assert.deepEqual(listening, ["0100007F"]);
});

test("it refuses another Host or Origin, and use by another site's elements", async () => {
  const studio = await sampleStudio();
  assert.equal(await statusOf(studio, "/", { Host: `localhost:${studio.port}` }), 200);
  for (const headers of [
    { Host: "localhost.invalid" },
    { Host: `127.0.0.1.invalid:${studio.port}` },
    { Origin: "http://other.invalid" },
    { Origin: "http://127.0.0.1:1" },
    { Origin: "null" },
    { "Sec-Fetch-Site": "cross-site" },
  ]) {
    assert.equal(await statusOf(studio, "/api/news", headers), 403);
    assert.equal(
      await statusOf(studio, "/api/edit", { ...tokenOf(studio), ...headers }, edit),
      403,
    );
  }
});

test("only this run's token changes anything, and no reply gives it away", async () => {
  const [studio, other] = [await sampleStudio(), await sampleStudio()];
  const before = readFileSync(studio.firefly, "utf8");
  assert.equal(await statusOf(studio, "/api/edit", tokenOf(studio), edit), 200);
  for (const headers of [{}, tokenOf(other)]) {
    for (const action of ["edit", "save", "discard"]) {
      assert.equal(await statusOf(studio, `/api/${action}`, headers, edit), 403);
    }
  }
  assert.equal(await statusOf(studio, "/api/save", tokenOf(studio)), 404);
  assert.equal(readFileSync(studio.firefly, "utf8"), before);
  for (const path of ["/", "/api/news"]) {
    assert.ok(!(await ask(studio, path)).body.includes(tokenOf(studio)["Anima-Token"]));
  }
  assert.equal(await statusOf(studio, "/api/save", tokenOf(studio), "{}"), 200);
  assert.equal(readFileSync(studio.firefly, "utf8"), before.replace("y = 0.68", "y = 1"));
});

test("a request that is too large or makes no sense is refused, and it carries on", async () => {
  const studio = await sampleStudio();
  const post = (body, more) => statusOf(studio, "/api/edit", { ...tokenOf(studio), ...more }, body);
  assert.equal(await post(" ".repeat(1 << 20) + edit), 413);
  assert.equal(await post(edit, { "Transfer-Encoding": "chunked" }), 411);
  assert.equal(await post(edit, { "Content-Encoding": "gzip" }), 411);
  assert.equal(await statusOf(studio, `/${"a".repeat(9000)}`), 414);
  assert.equal(await statusOf(studio, `/${"a".repeat(8000)}`), 404);
  assert.equal(await statusOf(studio, "/../firefly.toml"), 404);
  assert.equal(await statusOf(studio, "/api/take?figure=firefly&clip=none&fps=nan"), 422);
  const nested = "[".repeat(8000) + "]".repeat(8000);
  for (const body of ["", "[]", "{}", nested, edit.replace(":1}", ':"1\\nname = 2"}')]) {
    assert.equal(await post(body), 400);
  }
  assert.equal(await post(edit.replace(":1}", ":1e300}")), 409);
  assert.equal(await post(edit), 200);
});

test("a sound is served in ranges", async () => {
  const studio = await sampleStudio();
  const part = (range) =>
    ask(studio, "/api/sound?figure=verge", range ? { Range: `bytes=${range}` } : {});
  const size = Number((await part()).headers["content-length"]);
  const { status, headers, body } = await part("8-11");
  assert.deepEqual([status, headers["content-range"], body], [206, `bytes 8-11/${size}`, "WAVE"]);
  assert.equal((await part("44-")).headers["content-length"], String(size - 44));
  assert.equal(
    (await part("-2")).headers["content-range"],
    `bytes ${size - 2}-${size - 1}/${size}`,
  );
  assert.equal((await part(`${size}-`)).status, 416);
});

test("only the figures that changed are sent", async () => {
  const studio = await sampleStudio();
  const names = (news) => news.figures.map((figure) => figure.name).sort();
  const first = await newsAfter(studio);
  assert.deepEqual(names(first), ["firefly", "highland", "stray", "verge"]);
  const source = readFileSync(studio.thistle, "utf8");
  saveByRename(studio.thistle, `# A comment.\n${source.replace("tilt = -12", "tilt = 3")}`);
  const second = await newsAfter(studio, first, (news) => news.load);
  assert.deepEqual([names(second), second.removed], [["verge"], []]);

  mkdirSync(join(studio.folder, "more"));
  writeFileSync(join(studio.folder, "more/a.toml"), "[figure]\nname = 'a'\npart = [{name = 'b'}]");
  // The new file may be seen while it is still empty.
  const third = await newsAfter(studio, second, (news) => news.figures.length > 0);
  assert.deepEqual(names(third), ["a"]);
});

test("the news of a load brings the take that it was asked with, as that load has it", async () => {
  const studio = await sampleStudio();
  const { run, version, figures } = await newsAfter(studio);
  const { clips } = figures.find(({ name }) => name === "verge");
  const query = `figure=verge&clip=${clips[0]}&fps=30`;
  const takeNow = async () => JSON.parse((await ask(studio, `/api/take?${query}`)).body);
  const before = await takeNow();
  const source = readFileSync(studio.thistle, "utf8");
  saveByRename(studio.thistle, source.replace("tilt = -12", "tilt = 3"));
  await newsAfter(studio, { run, version }, (news) => news.load);
  const news = await ask(studio, `/api/news?run=${run}&version=${version}&${query}`);
  const { take } = JSON.parse(news.body);
  assert.notDeepEqual(take, before);
  assert.deepEqual(take, await takeNow());
});

test("twenty waiting pages do not starve the rest", async () => {
  const studio = await sampleStudio();
  const seen = await newsAfter(studio, {}, (news) => news.findings);
  const waiting = Array.from({ length: 20 }, () => newsAfter(studio, seen, (news) => news.load));
  assert.equal(await statusOf(studio, "/api/edit", tokenOf(studio), edit), 200);
  for (const news of await Promise.all(waiting)) assert.equal(news.figures[0].name, "firefly");
});

test("a port in use, a missing path and a wrong port each get a plain message", async () => {
  const { folder, port } = await sampleStudio();
  const outcome = (path, wanted) => {
    const { status, stderr } = tryAnima(["studio", path, "--port", wanted, "--no-open"]);
    return `${status} ${stderr}`;
  };
  assert.match(outcome(folder, port), RegExp(`^1 .*port ${port} is in use`));
  assert.match(outcome(join(folder, "none"), 0), /^1 .*no file or folder called .*none/);
  assert.match(outcome(folder, 70000), /^2 .*--port/);
});
