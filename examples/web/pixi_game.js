// A hero who runs to the pointer, under a ring of moths, all as triangles in Pixi.
import { buildMesh, load } from "anima";
import { Application } from "pixi.js";
import { AnimaMesh } from "./pixi_mesh.js";

const app = new Application();
await app.init({ width: 640, height: 360, background: "#1b1830", preference: "webgl" });
document.body.append(app.canvas);
const figures = app.stage.addChild(new AnimaMesh());

const library = await load("creatures.anima");
const hero = library.animator("hero");
const moths = Array.from({ length: 8 }, () => library.animator("moth"));
moths.forEach((moth, i) => moth.seek(i * 0.13));

const unit = 40;
let [x, goal, time] = [320, 320, 0];
app.canvas.onpointermove = (event) => (goal = event.offsetX);
app.canvas.onpointerdown = () => hero.fire("attack");

app.ticker.add(({ deltaMS }) => {
  const step = deltaMS / 1000;
  const speed = Math.min(Math.abs(goal - x) / 20, 4);
  time += step;
  x += Math.sign(goal - x) * speed * unit * step;

  hero.set("speed", speed);
  if (hero.update(step).length > 0) hero.playCues();
  hero.draw({ x, y: 330, scale: unit, flip: goal < x });
  moths.forEach((moth, i) => {
    const angle = time / 3 + (i * Math.PI) / 4;
    moth.update(step);
    moth.draw({ x: 320 + 250 * Math.cos(angle), y: 100 + 50 * Math.sin(angle), scale: 24 });
  });
  figures.show(buildMesh({ clip: [0, 0, 640, 360] }));
});
