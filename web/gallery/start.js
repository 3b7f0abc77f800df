// The static gallery. Its data is in scripts, because a page on file:// may load nothing else.
/* global setNotice, checkRevision, Take, App, showVoices, MachinePanel */
/* exported animaData */
"use strict";

/** @type {WeakMap<object, any>} What each data script held. */
const delivered = new WeakMap();

/**
 * Each file under data/ is one call of this.
 * @param {unknown} data
 */
function animaData(data) {
  if (document.currentScript) delivered.set(document.currentScript, data);
}

/**
 * Gives nothing if the file does not load, or is cut short.
 * @param {string} file
 * @returns {Promise<any>}
 */
function runDataScript(file) {
  return new Promise((resolve) => {
    const script = document.createElement("script");
    script.onload = script.onerror = () => {
      resolve(delivered.get(script));
      script.remove();
    };
    script.src = `data/${file}`;
    document.head.append(script);
  });
}

/**
 * The name of the catalogue's file, which changes whenever any figure does.
 * @param {Document} page
 */
function catalogueOf(page) {
  return page.querySelector("meta[name=catalogue]")?.getAttribute("content")?.replace("data/", "");
}

/**
 * Only index.html keeps its name from one gallery to the next, so only it can be stale in a cache.
 * This asks the host for it again, and reloads if the gallery has been written anew.
 */
async function reloadIfRepublished() {
  if (location.protocol === "file:") return;
  try {
    const reply = await fetch(location.pathname + location.search, { cache: "no-cache" });
    const latest = catalogueOf(new DOMParser().parseFromString(await reply.text(), "text/html"));
    const step = `${catalogueOf(document)} ${latest}`;
    // A host that gives each of two galleries in turn must not make the page reload without end.
    if (!latest || latest === catalogueOf(document) || sessionStorage.reloaded === step) return;
    sessionStorage.reloaded = step;
    location.reload();
  } catch {
    // With no network or no storage, the page carries on with what it has.
  }
}

/** @implements {Source} */
class FileSource {
  /** @type {Map<string, Promise<any>>} */
  #files = new Map();
  /** @type {Set<string>} */
  #failing = new Set();

  /**
   * Loads a file once, however long that takes.
   * @param {string} file
   */
  load(file) {
    const loading = this.#files.get(file) ?? this.#persist(file);
    this.#files.set(file, loading);
    return loading;
  }

  /**
   * @param {Entry} entry
   * @param {TakeChoice} choice
   */
  async take(entry, { clip, reduced }) {
    /** @type {Drawing} */
    const drawing = await this.load(entry.drawing);
    /** @param {TakeData} take */
    const fits = (take) => take.clip === clip && (clip === null || take.reduced === reduced);
    const data = drawing.takes.find(fits) ?? (await this.#details(entry)).takes.find(fits);
    if (!data) throw new Error(`The data has no clip called “${clip}” for ${entry.title}.`);
    return new Take(drawing, data);
  }

  /** @param {Entry} entry */
  async toml(entry) {
    return (await this.#details(entry)).toml;
  }

  /** @param {Entry} entry */
  soundUrl(entry) {
    return `data/${entry.sound}`;
  }

  /**
   * @param {Entry} entry
   * @returns {Promise<{takes: TakeData[], toml: string}>}
   */
  #details(entry) {
    return this.load(entry.details ?? "");
  }

  /** @param {string} file */
  async #persist(file) {
    for (let wait = 500; ; wait = Math.min(wait * 2, 8000)) {
      const data = await runDataScript(file);
      if (data) this.#failing.delete(file);
      else this.#failing.add(file);
      const [first] = this.#failing;
      setNotice("files", first ? `Cannot load data/${first}. The page will keep trying.` : "");
      if (data) {
        checkRevision(data);
        return data;
      }
      if (file === first) reloadIfRepublished();
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}

{
  const source = new FileSource();
  const app = new App(source);
  reloadIfRepublished();
  source.load(catalogueOf(document) ?? "").then(
    ({ figures, voices, runtime }) => {
      showVoices(voices, (file) => source.load(file), app.view);
      if (runtime) new MachinePanel(app.view, (file) => source.load(file), runtime);
      app.setEntries(figures);
    },
    (error) => setNotice("data", error.message),
  );
}
