import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anima, program, root, run, scratch, tryAnima } from "../support/program.js";

const beep = `[[voice]]
name = "beep"
duration = 0.25
partial = [{ ratio = 2, gain = 0.4, decay = 3 }]
`;

function folderWith(toml) {
  const cwd = scratch();
  writeFileSync(join(cwd, "beep.toml"), toml);
  return cwd;
}

function wav(...args) {
  const cwd = scratch();
  anima(["sound", ...args, "-o", "out.wav"], { cwd });
  return readFileSync(join(cwd, "out.wav"));
}

test("ffprobe reads the rate and the length", () => {
  const cwd = folderWith(beep);
  for (const [flags, rate] of [
    [[], 44100],
    [["--rate", 8000], 8000],
    [["--rate", 96000], 96000],
  ]) {
    anima(["sound", "beep", "-l", "beep.toml", "-o", "beep.wav", ...flags], { cwd });
    const probed = run("ffprobe", ["-of", "json", "-show_streams", "beep.wav"], { cwd });
    const [{ codec_name, channels, sample_rate, duration_ts }] = JSON.parse(probed).streams;
    assert.deepEqual(
      [codec_name, channels, Number(sample_rate), duration_ts],
      ["pcm_s16le", 1, rate, rate / 4],
    );
  }
});

test("ffmpeg decodes the authored sine, within a 16-bit step", () => {
  const cwd = folderWith(beep);
  anima(["sound", "beep", "-l", "beep.toml", "--pitch", 261.5, "-o", "beep.wav"], { cwd });
  const raw = run("ffmpeg", ["-i", "beep.wav", "-f", "f32le", "-"], { cwd, encoding: "buffer" });
  for (let i = 300; i < 10700; ++i) {
    const t = i / 44100;
    const expected = 0.4 * Math.exp(-3 * t) * Math.sin(2 * Math.PI * 523 * t);
    assert.ok(Math.abs(raw.readFloatLE(4 * i) - expected) < 1 / 32768, `sample ${i}`);
  }
});

test("the same seed gives the same bytes, and another seed others", () => {
  assert.deepEqual(wav("hit"), wav("hit", "--seed", 0, "--pitch", 440));
  assert.notDeepEqual(wav("hit"), wav("hit", "--seed", 4294967295));
});

test("a pack sounds the same as its source", () => {
  const cwd = folderWith(`${beep}glide = 2\nvibrato = [6, 30]\nnoise = { q = 2, grains = 50 }\n`);
  anima(["pack", "-l", "beep.toml", "-o", "beep.anima"], { cwd });
  assert.deepEqual(
    wav("beep", "-l", join(cwd, "beep.anima")),
    wav("beep", "-l", join(cwd, "beep.toml")),
  );
});

test("a wrong call names its flag and writes nothing", () => {
  const cwd = scratch();
  for (const [flag, value, cause] of [
    ["--pitch", 0, /20 to 20,000/],
    ["--pitch", -440, /20 to 20,000/],
    ["--pitch", 1e9, /20 to 20,000/],
    ["--pitch", "nan", /not a number/],
    ["--rate", 44, /8,000 to 384,000/],
    ["--rate", 1e12, /8,000 to 384,000/],
    ["--rate", 44100.5, /whole number/],
    ["--seed", -1, /0 to 4,294,967,295/],
  ]) {
    const { status, stderr } = tryAnima(["sound", "bell", flag, value, "-o", "a.wav"], { cwd });
    assert.equal(status, 2, stderr);
    assert.match(stderr, new RegExp(flag));
    assert.match(stderr, cause);
  }
  const { status, stderr } = tryAnima(["sound", "bell", "-o", "a.mp3"], { cwd });
  assert.equal(status, 2);
  assert.match(stderr, /\.wav file, not "\.mp3"/);
  assert.deepEqual(readdirSync(cwd), []);
});

test("a fault names its cause and leaves an earlier file whole", () => {
  for (const [toml, args, cause] of [
    [beep, ["bel"], /"bel".*did you mean "bell"/],
    [beep, ["beep", "--pitch", 3000, "--rate", 8000], /"beep" is silent.*above 4000 Hz/],
    [beep.replace("0.4", "0"), ["beep"], /beep\.toml:\d+.*silent/],
    [beep.replace("0.25", "11"), ["beep"], /beep\.toml:3.*duration/],
    [beep.replace("decay = 3", "decay = -3"), ["beep"], /beep\.toml:4.*decay/],
  ]) {
    const cwd = folderWith(toml);
    writeFileSync(join(cwd, "a.wav"), "earlier");
    const call = ["sound", ...args, "-l", "beep.toml", "-o", "a.wav"];
    const { status, stderr } = tryAnima(call, { cwd });
    assert.equal(status, 1, stderr);
    assert.match(stderr, cause);
    assert.equal(readFileSync(join(cwd, "a.wav"), "utf8"), "earlier");
  }
});

test("a figure's name gives its voice at its pitch", () => {
  const figure = (name, keys) => `[[figure]]\nname = "${name}"\n${keys}\npart = [{ name = "a" }]\n`;
  const toml = beep + figure("bird", 'voice = "beep"\npitch = 700') + figure("stone", "");
  const library = ["-l", join(folderWith(toml), "beep.toml")];
  assert.deepEqual(wav("bird", ...library), wav("beep", "--pitch", 700, ...library));
  assert.deepEqual(wav("bird", "--pitch", 440, ...library), wav("beep", ...library));
  const { status, stderr } = tryAnima(["sound", "stone", ...library, "-o", "a.wav"], {
    cwd: scratch(),
  });
  assert.deepEqual([status, stderr], [1, 'anima: error: figure "stone" has no voice\n']);
});

const siren = `[[voice]]
name = "siren"
hold = true
release = 0.25
inputs = { high = 0 }
partial = [{ ratio = "1 + high", gain = 0.4 }]
`;

/** The rising zero crossings of a WAV at 8,000 Hz, between two times. */
function cycles(bytes, from, to) {
  const sample = (i) => bytes.readInt16LE(44 + 2 * i);
  let count = 0;
  for (let i = from * 8000; i < to * 8000; ++i) if (sample(i) <= 0 && sample(i + 1) > 0) ++count;
  return count;
}

test("--hold says when it is released, and --set moves an input at its time", () => {
  const call = [
    "siren",
    "-l",
    join(folderWith(siren), "beep.toml"),
    "--rate",
    8000,
    "--pitch",
    100,
  ];
  const seconds = (bytes) => (bytes.length - 44) / 2 / 8000;
  const near = (made, expected, most) => assert.ok(Math.abs(made - expected) <= most, `${made}`);
  near(seconds(wav(...call)), 2.25, 0.02);
  const held = wav(
    "--set",
    "2:high=0",
    "--set",
    " 1 : High = 1",
    "--set",
    "high=.5",
    ...call,
    "--hold",
    3,
  );
  near(seconds(held), 3.25, 0.02);
  for (const [second, hz] of [150, 200, 100].entries())
    near(cycles(held, second, second + 1), hz, 2);
  near(cycles(wav(...call, "--set", "0:high=1", "--over", 2), 0, 1), 125, 1);
});

test("a pack of live voices sounds the same as their source", () => {
  const source = readFileSync(join(root, "library/held_voices.toml"), "utf8");
  const cwd = folderWith(
    source.replaceAll("hold = true", "$&\nlimit = 2\nvary.pitch = [0.9, 1.1]"),
  );
  anima(["pack", "-l", "beep.toml", "-o", "beep.anima"], { cwd });
  for (const voice of ["engine", "rain", "beam"]) {
    const from = (file) => wav(voice, "--hold", 0.2, "--rate", 16000, "-l", join(cwd, file));
    assert.deepEqual(from("beep.anima"), from("beep.toml"));
  }
});

test("a wrong --hold or --set names its cause and writes nothing", () => {
  const cwd = scratch();
  for (const [args, expected, cause] of [
    [["engine", "--hold", -1], 2, /--hold.*0 to 3,600/],
    [["engine", "--hold", 3600, "--rate", 384000], 2, /limit of 200,000,000 samples/],
    [["engine", "--set", "rpm"], 2, /\[TIME:\]NAME=VALUE/],
    [["engine", "--set", "rpm=0,8"], 2, /value.*one number from 0 to 1/],
    [["engine", "--set", "rpm=nan"], 2, /value.*from 0 to 1/],
    [["engine", "--set", "rpm=3000"], 2, /value.*from 0 to 1/],
    [["engine", "--set", "soon:rpm=1"], 2, /time.*number of seconds/],
    [["engine", "--set", "rmp=1"], 1, /no input "rmp".*"rpm"/],
    [["engine", "--set", "5:rpm=1"], 1, /after voice "engine" has ended.*--hold/],
    [["bell", "--set", "rpm=1"], 1, /"bell" has no inputs/],
    [["bell", "--hold", 1], 1, /hold = true/],
  ]) {
    const { status, stderr } = tryAnima(["sound", ...args, "-o", "a.wav"], { cwd });
    assert.equal(status, expected, stderr);
    assert.match(stderr, cause);
  }
  assert.deepEqual(readdirSync(cwd), []);
});

test("a figure keeps its name from a built-in voice that holds", () => {
  const toml = `${beep}[[figure]]\nname = "fire"\nvoice = "beep"\npart = [{ name = "a" }]\n`;
  const library = ["-l", join(folderWith(toml), "beep.toml")];
  assert.deepEqual(wav("fire", ...library), wav("beep", ...library));
});

test("a voice that starts silent is checked at its loudest setting", () => {
  const cwd = folderWith(siren.replace("gain = 0.4", 'gain = "0.4 * high"'));
  assert.match(anima(["check", "-l", "beep.toml"], { cwd }), /siren +0\.400 to 0\.400/);
});

test("a long sound is written without holding its file beside its samples", () => {
  // The samples are 128 MB as floats, and the file 64 MB.
  const cwd = folderWith(beep.replace("duration = 0.25", "hold = true\nrelease = 0.5"));
  const call = "sound beep -l beep.toml --hold 999.5 --rate 32000 -o long.wav";
  run("bash", ["-c", `ulimit -d 180000 && exec "$0" ${call}`, program], { cwd });
  assert.ok(Math.abs(statSync(join(cwd, "long.wav")).size - 64e6) < 2000);
});
