// The examples of docs/web.md, which package.test.js checks against the types, and runs.
import { buildMesh, load, rasterize } from "anima";

const library = await load("creatures.anima");
const hero = library.animator("hero");

hero.set("speed", 2.5);
hero.fire("attack");
for (const cue of hero.update(0.25)) console.log(cue.name);

hero.draw({ x: 120, y: 200, scale: 48 });
const pixels = rasterize(400, 240);
console.log(pixels.filter((byte, at) => at % 4 === 3 && byte === 255).length > 2000);

hero.draw({ x: 120, y: 200, scale: 48 });
const { vertices, indices, batches } = buildMesh({ clip: [0, 0, 400, 240] });
console.log(vertices.length > 0 && batches[0].indexCount === indices.length);
