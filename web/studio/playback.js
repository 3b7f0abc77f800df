// Frame stepping, slow motion and onion skin.
/* global byId, paintTake */
/* exported wirePlayback */
"use strict";

/**
 * Three frames to each side of the present one, a twelfth of a second apart: cool ones before it
 * and warm ones after.
 * @type {Layer}
 */
function paintOnionSkin(context, take, frame, camera) {
  const { frames, fps, loop } = take.data;
  for (const away of [-3, 3, -2, 2, -1, 1]) {
    const other = frame + Math.round((away * fps) / 12);
    if (!loop && (other < 0 || other >= frames)) continue;
    const style = { flat: away < 0 ? "#7fb2f0" : "#f0a878", opacity: 0.3 - Math.abs(away) * 0.07 };
    paintTake(context, take, ((other % frames) + frames) % frames, camera, style);
  }
}

/** @param {View} view */
function wirePlayback(view) {
  const { stage } = view;
  /** @param {number} by */
  const step = (by) => {
    const frames = stage.take?.data.frames ?? 1;
    stage.pauseAtFrame((stage.frame + by + frames) % frames);
  };
  byId("step-back", HTMLElement).onclick = () => step(-1);
  byId("step-on", HTMLElement).onclick = () => step(1);
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    const typing = target instanceof HTMLInputElement && target.type === "number";
    if (!view.entry || typing || ctrlKey || metaKey) return;
    if (key === "," || key === ".") step(key === "," ? -1 : 1);
  });

  const speed = byId("speed", HTMLSelectElement);
  speed.onchange = () => {
    stage.playhead.speed = Number(speed.value);
    view.loadTake();
  };
  const onion = byId("onion", HTMLInputElement);
  onion.onchange = () => {
    stage.under = onion.checked ? paintOnionSkin : null;
    stage.paint();
  };
}
