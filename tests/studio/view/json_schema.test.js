import assert from "node:assert/strict";
import { after, test } from "node:test";
import Ajv from "ajv";
import { anima } from "../../support/program.js";
import { startStudio, stopStudios } from "../running_studio.js";

after(stopStudios);

const schema = JSON.parse(anima(["schema"]));
const validate = new Ajv({ strictTypes: false, allErrors: true }).compile(schema);
const withPart = (part) => ({ figure: [{ name: "a", part: [{ name: "b", ...part }] }] });

test("every built-in asset, as it is written, meets the schema", async () => {
  const { url } = await startStudio([]);
  const get = async (route) => (await fetch(new URL(`api/${route}`, url))).json();
  const { figures, assets } = await get("news");
  // A family comes whole with any one of its members.
  const bodies = new Map(figures.map(({ name, family }) => [family || name, name]));
  const queries = [
    ...[...bodies.values()].map((figure) => ({ figure })),
    ...assets.map(({ kind, name }) => ({ kind, name })),
  ];
  const kinds = new Set();
  for (const query of queries) {
    const { kind, value } = (await get(`scene?${new URLSearchParams(query)}`)).assets[0];
    kinds.add(kind);
    assert.ok(validate({ [kind]: [value] }), `${value.name}: ${JSON.stringify(validate.errors)}`);
  }
  for (const kind of ["figure", "family", "clip", "voice", "machine"]) assert.ok(kinds.has(kind));
});

test("it takes expressions and lone tables, and refuses what the loader would", () => {
  assert.ok(validate(withPart({ shape: "orb", radius: "1 + i", fill: ["red", "blue"] })));
  assert.ok(validate({ figure: { name: "a", clips: "nod", part: { name: "b" } } }));
  for (const part of [
    { opacty: 1 },
    { opacity: 2 },
    { shape: "cube" },
    { shape: "orb", sides: 3 },
    { shape: "path" },
  ]) {
    assert.ok(!validate(withPart(part)), JSON.stringify(part));
  }
  assert.ok(!validate({ clip: [{ name: "no duration" }] }));
});
