// Builds the page, and draws each panel again whenever the session has changed.
import { Inspector } from "./inspector/inspector.js";
import { MachinePanel } from "./machine/panel.js";
import { MachineRun } from "./machine/run.js";
import { format } from "./model/format.js";
import { Session } from "./model/session.js";
import { assetsOf } from "./panels/assets.js";
import { barOf } from "./panels/bar.js";
import { acceptDrops, welcomeOf } from "./panels/beginning.js";
import { noticesOf } from "./panels/notices.js";
import { listenForShortcuts } from "./panels/shortcuts.js";
import { PartTree } from "./panels/tree.js";
import { get } from "./server/link.js";
import { Playback } from "./stage/playback.js";
import { Stage } from "./stage/stage.js";
import { TomlEditor } from "./text/editor.js";
import { Timeline } from "./timeline/timeline.js";
import { byId, render } from "./ui/dom.js";
import { drag } from "./ui/drag.js";
import { tabs } from "./ui/widgets.js";

const session = new Session();
const run = new MachineRun(session, () => stage.paint());
const playback = new Playback(session, run, () => {
  stage.paint();
  timeline.moveNeedle();
});
const stage = new Stage(session, playback);
const timeline = new Timeline(session, playback);
const editor = new TomlEditor(session);
const panels = [
  run,
  playback,
  stage,
  timeline,
  new MachinePanel(session, run),
  new PartTree(session),
  new Inspector(session),
];

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const figure = address.get("figure");
  if (figure) session.open(figure);
  session.set({ clip: address.get("clip") });
}

function writeAddress() {
  const { wanted, clip } = session;
  const address = new URLSearchParams({ figure: wanted, ...(clip === null ? {} : { clip }) });
  if (wanted && location.hash !== `#${address}`) history.replaceState(null, "", `#${address}`);
  const title = [session.scene.rig?.title, "Anima studio"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}

function update() {
  /** @param {string} dock */
  const openDock = (dock) => session.set({ dock, playing: dock === "machine", recording: false });
  const docks = { timeline: "Timeline", machine: "Machine" };
  document.body.classList.toggle("texting", session.side === "toml");
  render(byId("dock-tabs"), tabs("Motion", docks, session.dock, openDock));
  for (const panel of panels) panel.update();
}

function updateStatus() {
  const sides = tabs("Details", { properties: "Properties", toml: "TOML" }, session.side, (side) =>
    session.set({ side }),
  );
  editor.update();
  render(byId("bar"), barOf(session));
  render(byId("assets"), assetsOf(session));
  render(byId("welcome"), welcomeOf(session));
  render(byId("notices"), noticesOf(session));
  render(byId("side-bar"), sides, editor.picker());
  render(byId("announcement"), session.announcement);
  writeAddress();
  byId("stage").ariaBusy = String(!session.settled);
}

byId("splitter").onpointerdown = (press) => {
  const from = byId("dock").offsetHeight + press.clientY;
  drag(press, {
    move: ({ clientY }) => document.body.style.setProperty("--dock", `${from - clientY}px`),
  });
};
addEventListener("hashchange", readAddress);
session.link.addEventListener("connection", () => session.changed());
session.outbox.refusedLate = (/** @type {string} */ reason) =>
  session.refuse(`A closed tab's change failed: ${reason}.`);
acceptDrops(session);
listenForShortcuts(session, playback);

try {
  readAddress();
  const [table] = await Promise.all([get("format"), session.link.keepToken()]);
  Object.assign(format, table);
  session.addEventListener("change", update);
  session.addEventListener("status", updateStatus);
  await session.link.follow(
    () => playback.takeQuery,
    (news, query) => {
      session.receive(news);
      playback.receive(news, query);
    },
  );
} catch (error) {
  session.notify("fatal", /** @type {Error} */ (error).message);
  render(byId("notices"), noticesOf(session));
}
