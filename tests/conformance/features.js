// A scene for each thing that a figure can draw, beside the SVG that says how it must look. The SVG
// is written from the manual and uses no trim: what is left of a path is worked out here.

/**
 * A scene lasts a second, on black, in the square within two units of the origin.
 * @typedef {object} Feature
 * @property {Record<string, object>} [parts] By name, with the keys of `[[figure.part]]`.
 * @property {[part: string, channel: string, from: unknown, to: unknown][]} [moves] At a steady rate.
 * @property {(t: number) => string} svg Its elements at a time.
 * @property {(t: number) => string} [added] Elements whose light is added to that picture.
 * @property {object} [figure] More keys of the figure.
 */

const mix = (from, to, t) => from + (to - from) * t;
const mixRgb = (from, to, t) => `rgb(${from.map((level, i) => Math.round(mix(level, to[i], t)))})`;

const line = (d, stroke, width, more) => ({
  shape: "path",
  d,
  fill: "none",
  stroke,
  stroke_width: width,
  ...more,
});
const hoop = (radius, stroke, width, more) => ({
  shape: "orb",
  radius,
  fill: "none",
  stroke,
  stroke_width: width,
  ...more,
});
const disc = (x, y, radius, fill, more) => ({ shape: "orb", x, y, radius, fill, ...more });
const box = (x, y, width, height, fill, more) => ({
  shape: "box",
  x,
  y,
  width,
  height,
  corner: 0,
  fill,
  ...more,
});

const path = (d, stroke, width, more = "") =>
  `<path d="${d}" fill="none" stroke="${stroke}" stroke-width="${width}" ${more}/>`;
const circle = (x, y, r, fill, more = "") =>
  `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}" ${more}/>`;
const rect = (x, y, w, h, fill, more = "") =>
  `<rect x="${x - w / 2}" y="${y - h / 2}" width="${w}" height="${h}" fill="${fill}" ${more}/>`;
const mask = (id, inside) =>
  `<mask id="${id}" maskUnits="userSpaceOnUse" x="-2" y="-2" width="4" height="4">${inside}</mask>`;
const stopsOf = (stops) =>
  stops.map(([offset, color]) => `<stop offset="${offset}" stop-color="${color}"/>`).join("");
const gradient = (kind, id, place, stops) =>
  `<${kind}Gradient id="${id}" gradientUnits="userSpaceOnUse" ${place}>${stopsOf(stops)}</${kind}Gradient>`;
const roundCap = 'stroke-linecap="round"';
const roundJoin = 'stroke-linejoin="round"';

/** Clockwise along a circle, between two numbers of laps from its top. */
function arc(x, y, r, from, to) {
  const at = (laps) =>
    `${x + r * Math.sin(2 * Math.PI * laps)} ${y - r * Math.cos(2 * Math.PI * laps)}`;
  return `M${at(from)} A${r} ${r} 0 0 1 ${at((from + to) / 2)} A${r} ${r} 0 0 1 ${at(to)}`;
}

/** What lies between two distances along a row of points. */
function stretch(points, from, to) {
  const kept = [];
  let start = 0;
  points.slice(1).forEach((end, i) => {
    const length = Math.hypot(end[0] - points[i][0], end[1] - points[i][1]);
    const at = (distance) => end.map((n, k) => mix(points[i][k], n, (distance - start) / length));
    if (from < start + length && to > start) {
      if (kept.length === 0) kept.push(at(Math.max(from, start)));
      kept.push(at(Math.min(to, start + length)));
    }
    start += length;
  });
  return kept.length > 0 ? `M${kept.join("L")}` : "";
}
const pairs = (...numbers) => numbers.flatMap((n, i) => (i % 2 ? [] : [[n, numbers[i + 1]]]));

const peak = "M-0.4 0.3 L0 -0.3 L0.4 0.3";
const spike = "M-0.15 0.4 L0 -0.3 L0.15 0.4";
const cusp = "M-1.7 -0.7 C-0.5 -1.9 -1.7 -1.9 -0.5 -0.7";
const wave = "M-1.7 1.3 C-1 0.2 -0.5 2.2 0.2 1.2";
const rainbow = pairs(
  0,
  "red",
  0.2,
  "yellow",
  0.5,
  "lime",
  0.53,
  "white",
  0.8,
  "blue",
  1,
  "fuchsia",
);
const dusk = pairs(0, "#ffe08a", 0.4, "#ff5470", 1, "#3020a0");

/** Discs of a blend, over two bars and the black between them. */
const blended = (blend) => ({
  left: box(-1, 0, 1.5, 3.5, "#c08040"),
  right: box(1, 0, 1.5, 3.5, "#3070d0"),
  solid: disc(-0.5, -0.9, 0.7, "#60e080", { blend }),
  faint: disc(0, 0.9, 0.7, "#f04090", { blend, opacity: 0.6 }),
});
const bars = rect(-1, 0, 1.5, 3.5, "#c08040") + rect(1, 0, 1.5, 3.5, "#3070d0");
const blendOf = (blend) => `style="mix-blend-mode:${blend}"`;
const blendedSvg = (t, more = "") =>
  circle(t - 0.5, -0.9, 0.7, "#60e080", more) +
  circle(0, 0.9, 0.7, "#f04090", `opacity="0.6" ${more}`);

/** @type {Record<string, Feature>} */
export const features = {
  caps_and_joins: {
    parts: {
      butt: line(peak, "#ff8060", 0.2, { x: -1.3, y: -1.1 }),
      round: line(peak, "#60e0a0", 0.2, { y: -1.1, cap: "round", join: "round" }),
      square: line(peak, "#80a0ff", 0.2, { x: 1.3, y: -1.1, cap: "square", join: "bevel" }),
      cut: line(spike, "#e0c040", 0.2, { x: -1.4, y: 1 }),
      long: line(spike, "#e0c040", 0.2, { x: -0.5, y: 1, miter_limit: 8 }),
      both: box(1, 1, 1, 1, "#4060c0", { stroke: "#ffffff", stroke_width: 0.3, opacity: 0.6 }),
    },
    moves: ["butt", "round", "square"].map((part) => [part, "stroke_width", 0.5, 2]),
    svg: (t) => {
      const width = mix(0.1, 0.4, t);
      const at = (x, y) => `transform="translate(${x} ${y})"`;
      return (
        path(peak, "#ff8060", width, at(-1.3, -1.1)) +
        path(peak, "#60e0a0", width, `${at(0, -1.1)} ${roundCap} ${roundJoin}`) +
        path(
          peak,
          "#80a0ff",
          width,
          `${at(1.3, -1.1)} stroke-linecap="square" stroke-linejoin="bevel"`,
        ) +
        path(spike, "#e0c040", 0.2, at(-1.4, 1)) +
        path(spike, "#e0c040", 0.2, `${at(-0.5, 1)} stroke-miterlimit="8"`) +
        rect(
          1,
          1,
          1,
          1,
          "#4060c0",
          'stroke="#fff" stroke-width="0.3" fill-opacity="0.6" stroke-opacity="0.6"',
        )
      );
    },
  },

  // Translucent, so that any part of a stroke that is painted twice shows.
  cusps_and_tight_curves: {
    parts: {
      cusp: line(cusp, "#ffffffb0", 0.3, { join: "round" }),
      back: line("M0.3 -1.2 H1.6 H0.8", "#ffc040b0", 0.4, { join: "round" }),
      bend: line("M-1.7 0.7 H-0.9 A0.1 0.1 0 0 1 -0.9 0.9 H-1.5", "#60e0a0b0", 0.6),
      knot: line("M0.2 1.6 C2.6 0 -0.6 0 1.7 1.6", "#80a0ffb0", 0.25),
    },
    moves: ["cusp", "bend", "knot"].map((part) => [part, "stroke_width", 1, 1.8]),
    svg: (t) => {
      const wider = mix(1, 1.8, t);
      return (
        path(cusp, "#ffffffb0", 0.3 * wider, roundJoin) +
        path("M0.3 -1.2 H1.6 H0.8", "#ffc040b0", 0.4, roundJoin) +
        path("M-1.7 0.7 H-0.9 A0.1 0.1 0 0 1 -0.9 0.9 H-1.5", "#60e0a0b0", 0.6 * wider) +
        path("M0.2 1.6 C2.6 0 -0.6 0 1.7 1.6", "#80a0ffb0", 0.25 * wider)
      );
    },
  },

  // Its stroke covers the middle, so it is a disc.
  radius_under_width: {
    parts: { tight: hoop(0.3, "#ffa0e0b0", 1) },
    moves: [["tight", "stroke_width", 0.8, 2.8]],
    svg: (t) => circle(0, 0, 0.3 + mix(0.4, 1.4, t), "#ffa0e0b0"),
  },

  zero_length: {
    parts: {
      round: line("M-1 -1 L-1 -1", "#ff8060", 0.6, { cap: "round" }),
      square: line("M1 -1 L1 -1", "#60e0a0", 0.6, { cap: "square" }),
      closed: line("M-1 0.5 Z", "#80a0ff", 0.6, { cap: "round" }),
      butt: line("M1 0.5 L1 0.5", "#ffffff", 0.6),
      dotted: line("M-1.5 1.5 H1.7", "#e0c040", 0.3, { cap: "round", dash: [0, 0.5] }),
    },
    moves: ["round", "square"].map((part) => [part, "stroke_width", 1, 2]),
    svg: (t) =>
      circle(-1, -1, mix(0.3, 0.6, t), "#ff8060") +
      rect(1, -1, mix(0.6, 1.2, t), mix(0.6, 1.2, t), "#60e0a0") +
      circle(-1, 0.5, 0.3, "#80a0ff") +
      [0, 1, 2, 3, 4, 5, 6].map((i) => circle(i / 2 - 1.5, 1.5, 0.15, "#e0c040")).join(""),
  },

  squashed_strokes: {
    parts: {
      oval: hoop(0.5, "#ff8060", 0.25, { y: -1, rotation: 10 }),
      leaning: line(peak, "#80a0ff", 0.25, { y: 1, scale_x: 2.5, skew: 25, cap: "round" }),
    },
    moves: [["oval", "squash", 0, 0.9]],
    svg: (t) =>
      circle(
        0,
        0,
        0.5,
        "none",
        `stroke="#ff8060" stroke-width="0.25" transform="translate(0 -1) rotate(10) scale(${Math.exp(0.9 * t)} ${Math.exp(-0.9 * t)})"`,
      ) +
      path(peak, "#80a0ff", 0.25, `${roundCap} transform="translate(0 1) skewX(25) scale(2.5 1)"`),
  },

  dashes: {
    parts: {
      ring: hoop(0.7, "#ff8060", 0.2, { x: -1, y: -1, dash: [0.5, 0.25] }),
      odd: line("M0.3 -1.6 H1.6 V-0.4 H0.3 M0.3 0.3 H1.8", "#60e0a0", 0.15, {
        dash: [0.4, 0.2, 0.1],
      }),
      wave: line(wave, "#80a0ff", 0.2, { dash: [0.3, 0.4], dash_offset: 0.1, cap: "round" }),
    },
    moves: [
      ["ring", "dash_offset", 0, 1.1],
      ["wave", "dash_offset", 0, -0.8],
    ],
    svg: (t) =>
      path(
        `${arc(-1, -1, 0.7, 0, 1)}Z`,
        "#ff8060",
        0.2,
        `stroke-dasharray="0.5 0.25" stroke-dashoffset="${1.1 * t}"`,
      ) +
      path(
        "M0.3 -1.6 H1.6 V-0.4 H0.3 M0.3 0.3 H1.8",
        "#60e0a0",
        0.15,
        'stroke-dasharray="0.4 0.2 0.1"',
      ) +
      path(
        wave,
        "#80a0ff",
        0.2,
        `${roundCap} stroke-dasharray="0.3 0.4" stroke-dashoffset="${0.1 - 0.8 * t}"`,
      ),
  },

  trim: {
    parts: {
      filling: hoop(0.7, "#ff8060", 0.25, { x: -1, y: -1, cap: "round", fill: "#303060" }),
      chasing: hoop(0.7, "#60e0a0", 0.25, { x: 1, y: -1, trim: [0.1, 0.5] }),
      tick: line("M-1.7 1 L-1.4 1.4 L-0.5 0.2", "#80a0ff", 0.25, { cap: "round", join: "round" }),
      wrapping: line("M0.3 0.4 H1.7 V1.6 H0.3", "#e0c040", 0.25, { trim: [0, 0.4], cap: "round" }),
    },
    moves: [
      ["filling", "trim_end", 0, 1],
      ["chasing", "trim_offset", 0, 1.8],
      ["tick", "trim_start", 0, 0.7],
      ["tick", "trim_end", 1, 0.4],
      ["wrapping", "trim_offset", 0, -0.5],
    ],
    svg: (t) => {
      const hook = pairs(0.3, 0.4, 1.7, 0.4, 1.7, 1.6, 0.3, 1.6);
      const [from, to] = [1.4 * t, 2 - 1.2 * t];
      return (
        circle(-1, -1, 0.7, "#303060") +
        (t > 0 ? path(arc(-1, -1, 0.7, 0, t), "#ff8060", 0.25, roundCap) : "") +
        path(arc(1, -1, 0.7, 0.1 + 1.8 * t, 0.5 + 1.8 * t), "#60e0a0", 0.25) +
        (from < to
          ? path(
              stretch(pairs(-1.7, 1, -1.4, 1.4, -0.5, 0.2), from, to),
              "#80a0ff",
              0.25,
              `${roundCap} ${roundJoin}`,
            )
          : "") +
        path(
          stretch(hook, -2 * t, 1.6 - 2 * t) + stretch(hook, 4 - 2 * t, 5.6 - 2 * t),
          "#e0c040",
          0.25,
          roundCap,
        )
      );
    },
  },

  // Neither SVG nor Lottie trims in this way.
  trim_of_contours_and_dashes: {
    parts: {
      cross: line("M-1.7 -1.6 L-0.5 0 M-0.5 -1.6 L-1.7 0", "#ff8060a0", 0.3, { cap: "round" }),
      rungs: line("M0.3 -1.5 h1.5 M0.3 -0.9 h1 M0.3 -0.3 h1.5", "#60e0a0", 0.25, {
        trim: [0, 0.5],
      }),
      dial: hoop(0.7, "#80a0ff", 0.25, { x: -0.9, y: 1.1, dash: [0.3, 0.2], trim: [0.05, 0.6] }),
      rail: line("M0.3 0.5 H1.7 V1.7", "#e0c040", 0.2, { dash: [0.4, 0.2] }),
    },
    moves: [
      ["cross", "trim_end", 0.1, 1],
      ["rungs", "trim_offset", 0, 0.9],
      ["dial", "trim_offset", 0, 0.8],
      ["rail", "trim_start", 0, 0.6],
    ],
    svg: (t) => {
      const drawn = mix(0.4, 4, t);
      const rungs = [0, 4].flatMap((lap) =>
        [
          [-1.5, 1.5, 0],
          [-0.9, 1, 1.5],
          [-0.3, 1.5, 2.5],
        ].map(([y, length, before]) =>
          stretch(
            pairs(0.3, y, 0.3 + length, y),
            3.6 * t - lap - before,
            2 + 3.6 * t - lap - before,
          ),
        ),
      );
      const round = 2 * Math.PI * 0.7;
      const dial = [0, 1].flatMap((lap) =>
        Array.from({ length: 9 }, (_, i) => {
          const from = Math.max((0.5 * i) / round, 0.05 + 0.8 * t - lap);
          const to = Math.min((0.5 * i + 0.3) / round, 0.6 + 0.8 * t - lap);
          return from < to ? arc(-0.9, 1.1, 0.7, from, to) : "";
        }),
      );
      const rail = [0, 0.6, 1.2, 1.8, 2.4].map((from) =>
        1.56 * t < from + 0.4
          ? stretch(pairs(0.3, 0.5, 1.7, 0.5, 1.7, 1.7), Math.max(from, 1.56 * t), from + 0.4)
          : "",
      );
      return (
        path(
          stretch(pairs(-1.7, -1.6, -0.5, 0), 0, drawn) +
            stretch(pairs(-0.5, -1.6, -1.7, 0), 0, drawn - 2),
          "#ff8060a0",
          0.3,
          roundCap,
        ) +
        path(rungs.join(""), "#60e0a0", 0.25) +
        path(dial.join(""), "#80a0ff", 0.25) +
        path(rail.join(""), "#e0c040", 0.2)
      );
    },
  },

  skew_and_pivot: {
    parts: {
      arm: box(-0.5, -0.8, 1.6, 0.5, "#ff8060", { pivot: [-0.7, 0.1], scale_y: 1.4 }),
      hand: box(0.8, 0, 0.4, 0.4, "#ffffff", { parent: "arm" }),
      slab: box(0.6, 1, 1, 1, "#80a0ff", { skew: -10, pivot: [0, 0.5] }),
    },
    moves: [
      ["arm", "rotation", -20, 40],
      ["slab", "skew", 0, 45],
      ["slab", "scale_x", 1, 1.6],
    ],
    svg: (t) =>
      `<g transform="translate(-1.2 -0.7) rotate(${mix(-20, 40, t)}) scale(1 1.4) translate(0.7 -0.1)">` +
      `${rect(0, 0, 1.6, 0.5, "#ff8060")}${rect(0.8, 0, 0.4, 0.4, "#fff")}</g>` +
      rect(
        0,
        0,
        1,
        1,
        "#80a0ff",
        `transform="translate(0.6 1.5) skewX(${45 * t - 10}) scale(${mix(1, 1.6, t)} 1) translate(0 -0.5)"`,
      ),
  },

  placed_gradients: {
    parts: {
      bands: box(-1, -1, 1.6, 1.6, undefined, {
        gradient: { kind: "linear", from: [-0.6, -0.2], to: [0.6, 0.3], stops: rainbow },
      }),
      ball: disc(1, -1, 0.8, undefined, {
        gradient: { kind: "radial", from: [0, 0], to: [0.8, 0], focus: [-0.3, -0.4], stops: dusk },
      }),
      edge: hoop(0.65, undefined, 0.3, {
        x: -1,
        y: 1,
        stroke_gradient: { kind: "linear", from: [-0.8, 0], to: [0.8, 0], stops: dusk },
      }),
      fade: box(1, 1, 1.6, 1.6, undefined, {
        gradient: {
          kind: "radial",
          from: [0.2, 0],
          to: [0.2, 0.9],
          stops: pairs(0.2, "#40e0ff", 0.9, "#40e0ff00"),
        },
      }),
    },
    moves: [
      ["bands", "gradient.to_y", 0.3, -0.7],
      ["ball", "gradient.offset.1", 0.4, 0.8],
      ["ball", "gradient.stop.0", "#ffe08a", "#00ffff"],
      ["fade", "gradient.from_x", 0.2, -0.4],
    ],
    svg: (t) => {
      const x = mix(0.2, -0.4, t);
      return (
        gradient("linear", "a", `x1="-1.6" y1="-1.2" x2="-0.4" y2="${-0.7 - t}"`, rainbow) +
        gradient("radial", "b", 'cx="1" cy="-1" r="0.8" fx="0.7" fy="-1.4"', [
          [0, mixRgb([255, 224, 138], [0, 255, 255], t)],
          [mix(0.4, 0.8, t), "#ff5470"],
          dusk[2],
        ]) +
        gradient("linear", "c", 'x1="-1.8" y1="0" x2="-0.2" y2="0"', dusk) +
        gradient(
          "radial",
          "d",
          `cx="${1 + x}" cy="1" r="${Math.hypot(0.2 - x, 0.9)}"`,
          pairs(0.2, "#40e0ff", 0.9, "#40e0ff00"),
        ) +
        rect(-1, -1, 1.6, 1.6, "url(#a)") +
        circle(1, -1, 0.8, "url(#b)") +
        circle(-1, 1, 0.65, "none", 'stroke="url(#c)" stroke-width="0.3"') +
        rect(1, 1, 1.6, 1.6, "url(#d)")
      );
    },
  },

  // An oval, a slant, and a gradient that is spread over a stroke.
  stretched_gradients: {
    parts: {
      oval: box(0, -1, 3.6, 1.6, undefined, {
        gradient: {
          kind: "radial",
          from: [0, 0],
          to: [0.7, 0],
          matrix: [2.2, 0.3, 0, 1, 0, 0],
          stops: dusk,
        },
      }),
      slant: box(-1, 1, 1.6, 1.6, undefined, {
        gradient: {
          kind: "linear",
          from: [-0.5, 0],
          to: [0.5, 0],
          matrix: [1, 0, 0.8, 1, 0.1, 0],
          stops: dusk,
        },
      }),
      spread: hoop(0.6, ["#ff0000", "#0080ff"], 0.4, { x: 1, y: 1 }),
    },
    moves: [
      ["oval", "gradient.to_x", 0.7, 0.3],
      ["spread", "rotation", 0, 90],
    ],
    svg: (t) =>
      gradient(
        "radial",
        "a",
        `cx="0" cy="0" r="${mix(0.7, 0.3, t)}" gradientTransform="matrix(2.2 0.3 0 1 0 -1)"`,
        dusk,
      ) +
      gradient(
        "linear",
        "b",
        'x1="-0.5" x2="0.5" gradientTransform="matrix(1 0 0.8 1 -0.9 1)"',
        dusk,
      ) +
      gradient(
        "linear",
        "c",
        'x1="1" x2="1" y1="1.8" y2="0.2"',
        pairs(0, "#ff0000", 1, "#0080ff"),
      ) +
      rect(0, -1, 3.6, 1.6, "url(#a)") +
      rect(-1, 1, 1.6, 1.6, "url(#b)") +
      circle(
        1,
        1,
        0.6,
        "none",
        `stroke="url(#c)" stroke-width="0.4" transform="rotate(${90 * t} 1 1)"`,
      ),
  },

  // A straight line has bounds with no area, which players must not cut its stroke to.
  lines_under_fades_and_masks: {
    parts: {
      comet: line("M-1.5 -1.2 H1.5", undefined, 0.6, {
        cap: "round",
        stroke_gradient: {
          kind: "linear",
          from: [-1.5, 0],
          to: [1.5, 0],
          stops: pairs(0, "#40e0ff00", 1, "#40e0ff"),
        },
      }),
      window: disc(0, 0.6, 1.2, "white", { hidden: true }),
      band: line("M-2 0.6 H2", "#ff8060", 1, { mask: "window" }),
    },
    moves: [["comet", "trim_end", 0.3, 1]],
    svg: (t) =>
      gradient("linear", "a", 'x1="-1.5" x2="1.5"', pairs(0, "#40e0ff00", 1, "#40e0ff")) +
      mask("window", circle(0, 0.6, 1.2, "#fff")) +
      path(`M-1.5 -1.2 H${mix(-0.6, 1.5, t)}`, "url(#a)", 0.6, roundCap) +
      path("M-2 0.6 H2", "#ff8060", 1, 'mask="url(#window)"'),
  },

  multiply: {
    parts: blended("multiply"),
    moves: [["solid", "x", 0, 1]],
    svg: (t) => bars + blendedSvg(t, blendOf("multiply")),
  },

  screen: {
    parts: blended("screen"),
    moves: [["solid", "x", 0, 1]],
    svg: (t) => bars + blendedSvg(t, blendOf("screen")),
  },

  // resvg has no such blend, so the test adds the picture of `added` to that of `svg`.
  add: {
    parts: blended("add"),
    moves: [["solid", "x", 0, 1]],
    svg: () => bars,
    added: (t) => blendedSvg(t),
  },

  masks: {
    parts: {
      eye: disc(-1, -1, 0.8, "#ffffff"),
      pupil: disc(0, 0, 0.45, "#3050c0", { parent: "eye", mask: "eye" }),
      hole: disc(1, -1, 0.4, "red", { hidden: true }),
      plate: box(1, -1, 1.5, 1.5, "#ff8060", { mask: "hole", mask_invert: true }),
      track: line("M-1.5 1 H-0.3", "#00000000", 0.6, { cap: "round" }),
      bulb: disc(0.3, 1, 0.6, "#000000", { parent: "track", opacity: 0 }),
      level: box(-1.2, 1, 2, 1.8, "#60e0a0", { mask: "track" }),
      mark: box(0.9, 0, 0.2, 1.8, "#ffffff", { parent: "level" }),
    },
    moves: [
      ["pupil", "x", 0, 0.8],
      ["hole", "x", 0, -0.7],
      ["level", "x", 0, 1],
    ],
    svg: (t) =>
      mask("eye", circle(-1, -1, 0.8, "#fff")) +
      mask("hole", rect(0, 0, 4, 4, "#fff") + circle(1 - 0.7 * t, -1, 0.4, "#000")) +
      mask("track", path("M-1.5 1 H-0.3", "#fff", 0.6, roundCap) + circle(0.3, 1, 0.6, "#fff")) +
      circle(-1, -1, 0.8, "#fff") +
      circle(0.8 * t - 1, -1, 0.45, "#3050c0", 'mask="url(#eye)"') +
      rect(1, -1, 1.5, 1.5, "#ff8060", 'mask="url(#hole)"') +
      `<g mask="url(#track)">${rect(t - 1.2, 1, 2, 1.8, "#60e0a0")}${rect(t - 0.3, 1, 0.2, 1.8, "#fff")}</g>`,
  },

  // A part that is under no mask lies between two that share one.
  nested_masks: {
    parts: {
      window: disc(0, 0, 1.6, "white", { hidden: true }),
      bite: box(0, 0, 0.8, 3.8, "white", { hidden: true }),
      sky: box(0, -0.3, 3.8, 2.4, "#4060c0", { mask: "window" }),
      sun: disc(0.3, 0.3, 1.4, "#e0c040", {
        parent: "sky",
        mask: "bite",
        mask_invert: true,
        depth: 2,
      }),
      pole: box(0, 0.4, 3.8, 0.4, "#ff8060", { depth: 1 }),
    },
    moves: [["bite", "rotation", 0, 70]],
    svg: (t) =>
      mask("window", circle(0, 0, 1.6, "#fff")) +
      mask(
        "bite",
        rect(0, 0, 4, 4, "#fff") + rect(0, 0, 0.8, 3.8, "#000", `transform="rotate(${70 * t})"`),
      ) +
      rect(0, -0.3, 3.8, 2.4, "#4060c0", 'mask="url(#window)"') +
      rect(0, 0.4, 3.8, 0.4, "#ff8060") +
      `<g mask="url(#window)">${circle(0.3, 0, 1.4, "#e0c040", 'mask="url(#bite)"')}</g>`,
  },

  // A mask does not make a group: what it cuts still blends with all that is behind.
  blend_in_a_mask: {
    parts: {
      left: box(-1, 0, 1.5, 3.5, "#c08040"),
      right: box(1, 0, 1.5, 3.5, "#3070d0"),
      window: disc(0, 0, 1.4, "white", { hidden: true }),
      strip: box(0, -0.5, 3.8, 0.5, "#ffffff", { mask: "window" }),
      shade: disc(-0.8, 0.5, 1, "#60e080", { parent: "strip", blend: "multiply" }),
    },
    moves: [["shade", "x", 0, 1.6]],
    svg: (t) =>
      mask("window", circle(0, 0, 1.4, "#fff")) +
      bars +
      rect(0, -0.5, 3.8, 0.5, "#fff", 'mask="url(#window)"') +
      circle(1.6 * t - 0.8, 0, 1, "#60e080", `mask="url(#window)" ${blendOf("multiply")}`),
  },

  groups: {
    parts: {
      bar: box(0, 0, 3.8, 0.6, "#ffffff"),
      pair: disc(-1, -0.6, 0.7, "#ff8060", { group: true }),
      twin: disc(0, 1.2, 0.7, "#60e0a0", { parent: "pair", depth: -1 }),
      inner: disc(2, 1.2, 0.6, "#80a0ff", { parent: "pair", group: true, opacity: 0.5 }),
      badge: box(0, -1, 0.8, 0.8, "#e0c040", { parent: "inner" }),
    },
    moves: [["pair", "opacity", 1, 0.3]],
    svg: (t) =>
      rect(0, 0, 3.8, 0.6, "#fff") +
      `<g opacity="${mix(1, 0.3, t)}">${circle(-1, 0.6, 0.7, "#60e0a0")}${circle(-1, -0.6, 0.7, "#ff8060")}` +
      `<g opacity="0.5">${circle(1, 0.6, 0.6, "#80a0ff")}${rect(1, -0.4, 0.8, 0.8, "#e0c040")}</g></g>`,
  },

  // A group blends as one, and what blends inside a group meets nothing behind it.
  blended_groups: {
    parts: {
      left: box(-1, 0, 1.5, 3.5, "#c08040"),
      right: box(1, 0, 1.5, 3.5, "#3070d0"),
      pair: disc(-0.9, -0.9, 0.7, "#ff8060", { group: true, blend: "multiply" }),
      twin: disc(0.7, 0, 0.7, "#60e0a0", { parent: "pair" }),
      apart: disc(-0.5, 0.9, 0.7, "#e0c040", { group: true }),
      tint: disc(0.8, 0, 0.7, "#80a0ff", { parent: "apart", blend: "multiply" }),
    },
    moves: [["pair", "x", 0, 1]],
    svg: (t) =>
      bars +
      `<g ${blendOf("multiply")}>${circle(t - 0.9, -0.9, 0.7, "#ff8060")}${circle(t - 0.2, -0.9, 0.7, "#60e0a0")}</g>` +
      `<g style="isolation:isolate">${circle(-0.5, 0.9, 0.7, "#e0c040")}${circle(0.3, 0.9, 0.7, "#80a0ff", blendOf("multiply"))}</g>`,
  },

  colors: {
    figure: { paints: { coat: "#ff0000" } },
    parts: {
      plain: disc(-1, -1, 0.7, "#ff8060", { stroke: "#ffffff", stroke_width: 0.2 }),
      shaded: disc(1, -1, 0.8, ["#ff0000", "#0000ff"]),
      coated: box(-1, 1, 1.5, 1.5, "coat"),
      edged: hoop(0.6, "coat", 0.3, { x: 1, y: 1 }),
    },
    moves: [
      ["plain", "fill", "#ff8060", "#2040ff"],
      ["plain", "stroke", "#ffffff", "#00ff0040"],
      ["shaded", "fill", "#ffff00", "#008080"],
      [undefined, "paint.coat", "#ff0000", "#40c0ff"],
    ],
    svg: (t) => {
      const coat = mixRgb([255, 0, 0], [64, 192, 255], t);
      return (
        circle(
          -1,
          -1,
          0.7,
          mixRgb([255, 128, 96], [32, 64, 255], t),
          `stroke="${mixRgb([255, 255, 255], [0, 255, 0], t)}" stroke-opacity="${mix(1, 64 / 255, t)}" stroke-width="0.2"`,
        ) +
        circle(1, -1, 0.8, mixRgb([255, 255, 0], [0, 128, 128], t)) +
        rect(-1, 1, 1.5, 1.5, coat) +
        circle(1, 1, 0.6, "none", `stroke="${coat}" stroke-width="0.3"`)
      );
    },
  },

  morphs_and_boxes: {
    parts: {
      mouth: line("M-1.7 -1.2 Q-1 -1.2 -0.3 -1.2", "#ffffff", 0.2, {
        cap: "round",
        forms: { smile: "M-1.7 -1.5 Q-1 0 -0.3 -1.5" },
      }),
      sail: {
        shape: "path",
        d: "M0.3 -0.3 L1 -1.7 L1.7 -0.3 Z",
        fill: "#ff8060",
        forms: { lean: "M0.3 -0.3 L1.8 -1.7 L1.7 -0.3 Z", low: "M0.3 -1.2 L1 -1.2 L1.7 -0.3 Z" },
      },
      panel: box(0, 1, 1, 1, "#4060c0", { corner: 0.1, stroke: "#80e0ff", stroke_width: 0.1 }),
    },
    moves: [
      ["mouth", "form.smile", 0, 1],
      ["sail", "form.lean", 0, 1],
      ["sail", "form.low", 1, 0],
      ["panel", "width", 1, 3.4],
      ["panel", "height", 1, 1.4],
      ["panel", "corner", 0.1, 0.5],
    ],
    svg: (t) =>
      path(
        `M-1.7 ${-1.2 - 0.3 * t} Q-1 ${1.2 * t - 1.2} -0.3 ${-1.2 - 0.3 * t}`,
        "#fff",
        0.2,
        roundCap,
      ) +
      `<path d="M0.3 ${mix(-1.2, -0.3, t)} L${1 + 0.8 * t} ${mix(-1.2, -1.7, t)} L1.7 -0.3 Z" fill="#ff8060"/>` +
      rect(
        0,
        1,
        mix(1, 3.4, t),
        mix(1, 1.4, t),
        "#4060c0",
        `rx="${mix(0.1, 0.5, t)}" stroke="#80e0ff" stroke-width="0.1"`,
      ),
  },

  depth_changes: {
    parts: {
      moon: disc(-0.6, -0.3, 1, "#ff8060"),
      near: disc(0.6, -0.3, 1, "#60e0a0", { depth: 1, stroke: "#ffffff", stroke_width: 0.15 }),
      far: disc(0, 0.6, 1, "#80a0ff", { depth: 2 }),
    },
    moves: [["moon", "depth", 0, 3.1]],
    svg: (t) => {
      const discs = [
        circle(0.6, -0.3, 1, "#60e0a0", 'stroke="#fff" stroke-width="0.15"'),
        circle(0, 0.6, 1, "#80a0ff"),
      ];
      discs.splice(Math.floor(3.1 * t), 0, circle(-0.6, -0.3, 1, "#ff8060"));
      return discs.join("");
    },
  },

  // Drawn by scenes.cpp.
  own_shapes: {
    svg: (t) =>
      mask("band", circle(0, 0, 1 + t / 2, "none", 'stroke="#fff" stroke-width="0.8"')) +
      gradient("linear", "a", 'x1="-1" x2="1"', pairs(0, "#ffff00", 1, "#0066ff")) +
      rect(0, 0, 3.6, 2.4, "url(#a)", 'mask="url(#band)"') +
      [-0.3, 0.3]
        .map((y) =>
          path(
            `M-1.5 ${y} Q0 ${4 * y * t} 1.5 ${y}`,
            "#fff",
            0.2,
            `${roundCap} opacity="${1 - t / 2}"`,
          ),
        )
        .join(""),
  },

  text: {
    parts: {
      title: { shape: "text", text: "AV <&>", size: 1, y: -0.6, fill: "#ffffff" },
      score: {
        shape: "text",
        text: "80",
        size: 1.6,
        x: -1.6,
        y: 1.4,
        align: "left",
        fill: "#e0c040",
      },
    },
    moves: [["score", "x", 0, 1.4]],
    svg: (t) =>
      `<g font-family="Tuffy" transform="scale(0.01)">` +
      `<text y="-60" font-size="100" text-anchor="middle" fill="#fff">AV &lt;&amp;&gt;</text>` +
      `<text x="${140 * t - 160}" y="140" font-size="160" fill="#e0c040">80</text></g>`,
  },
};

/** JSON's strings, numbers and lists are TOML's too. */
function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const keys = Object.entries(value).filter(([, each]) => each !== undefined);
  return `{ ${keys.map(([key, each]) => `${key} = ${toml(each)}`).join(", ")} }`;
}

/** A library in which each feature is a figure, whose one clip has its name. */
export function featureLibrary() {
  const all = Object.entries(features).filter(([, { parts }]) => parts);
  const figures = all.map(([name, { parts, figure }]) => ({
    name: `feature_${name}`,
    clips: [name],
    ...figure,
    part: [{ name: "root" }, ...Object.entries(parts).map(([name, keys]) => ({ name, ...keys }))],
  }));
  const clips = all.map(([name, { moves }]) => ({
    name,
    duration: 1,
    track: moves.map(([part, channel, from, to]) => ({
      part,
      channel,
      keys: [
        [0, from],
        [1, to, "linear"],
      ],
    })),
  }));
  const list = (tables) => `[\n${tables.map(toml).join(",\n")}\n]`;
  return `figure = ${list(figures)}\nclip = ${list(clips)}\n`;
}
