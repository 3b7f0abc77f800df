// The dialog that gives the open figure as a picture, a sheet or a sound, or the library as a pack.
import { request, urlOf } from "../server/link.js";
import { h } from "../ui/dom.js";
import { openDialog } from "../ui/popups.js";
import { choice } from "../ui/widgets.js";

/** @typedef {import("../model/session.js").Session} Session */

/** @type {[string, string][]} */
const PICTURES = [
  [".gif", "GIF"],
  [".webp", "Animated WebP"],
  [".apng", "Animated PNG"],
  [".svg", "Animated SVG"],
  [".json", "Lottie"],
  [".sheet", "Sprite sheet, with its JSON"],
  [".png", "PNG of this frame"],
];

/** @type {[string, string][]} */
const PACKS = [
  [".anima", "Pack of the whole library"],
  [".h", "Pack as a C header"],
];

/** It lasts from one export to the next. */
const order = { format: ".gif", size: "512", fps: "30" };

/**
 * Each file's name, and where it comes from.
 * @param {Session} session
 * @param {string} clip
 * @returns {[name: string, url: string][]}
 */
function filesOf({ figure, time, reduced, news }, clip) {
  const { format } = order;
  const library = news.library.replace(/^.*[/\\]|\.toml$/gi, "") || "library";
  if (format === ".anima") return [[`${library}.anima`, urlOf("pack")]];
  if (format === ".h") return [[`${library}.h`, urlOf("pack", { array: library })]];
  // A browser would change these in a file's name, and a sheet's JSON names its picture.
  const stem = [figure, clip]
    .filter(Boolean)
    .join("_")
    .replace(/[^\p{L}\p{N}_-]/gu, "_");
  if (format === ".wav")
    return [[`${stem}.wav`, urlOf(clip ? "soundtrack" : "sound", { figure, clip })]];
  return (format === ".sheet" ? [".sheet.png", ".sheet.json"] : [format]).map((each) => [
    stem + each.replace(".sheet", ""),
    urlOf("picture", { ...order, format: each, figure, clip, time, reduced, stem }),
  ]);
}

/** @param {[name: string, url: string][]} files */
async function download(files) {
  const blobs = await Promise.all(files.map(async ([, url]) => (await request(url)).blob()));
  files.forEach(([name], i) => {
    const href = URL.createObjectURL(blobs[i]);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/** @param {Session} session */
export function openExport(session) {
  const { rig } = session.scene;
  let clip = rig?.clip ?? "";
  let busy = false;
  let refusal = "";
  if (!rig) order.format = ".anima";
  openDialog("Export", ({ close, update }) => {
    /** @type {(label: string, value: string, options: (string | [string, string])[], set: (value: string) => unknown) => import("../ui/dom.js").View} */
    const row = (label, value, options, set) =>
      h(
        "label.stack",
        { key: label },
        label,
        choice(label, value, options, (chosen) => {
          set(chosen);
          update();
        }),
      );
    const submit = async () => {
      if (busy) return;
      [busy, refusal] = [true, ""];
      update();
      await download(filesOf(session, clip)).catch((error) => (refusal = `${error.message}.`));
      busy = false;
      return refusal ? update() : close();
    };
    const packs = PACKS.some(([format]) => format === order.format);
    const draws = PICTURES.some(([format]) => format === order.format);
    /** @type {[string, string][]} */
    const formats = rig ? [...PICTURES, [".wav", "The clip's sound"], ...PACKS] : PACKS;
    const sizes = ["64", "128", "256", "512", "1024", "2048"];
    return [
      row("Format", order.format, formats, (format) => (order.format = format)),
      !packs &&
        row("Clip", clip, [["", "Rest pose"], ...(rig?.clips ?? [])], (name) => (clip = name)),
      draws && row("Pixels across", order.size, sizes, (size) => (order.size = size)),
      draws &&
        row(
          "Frames a second",
          order.fps,
          ["12", "24", "25", "30", "50"],
          (fps) => (order.fps = fps),
        ),
      h("p.note", {}, "It has your unsaved changes, and goes where your browser keeps downloads."),
      refusal && h("p.refusal", { role: "alert" }, `Not exported: ${refusal}`),
      h("footer", {}, h("button.primary", { onclick: submit }, busy ? "Exporting…" : "Download")),
    ];
  });
}
