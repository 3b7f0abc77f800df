// The studio: the gallery's page with its panels added, fed by the server.
/* global byId, setNotice, App, StudioLink, Reports, Editor, Drafts, Parts, Inspector */
/* global Timeline, wirePlayback */
"use strict";

{
  for (const panel of byId("panels", HTMLTemplateElement).content.querySelectorAll("[data-into]")) {
    document.querySelector(panel.getAttribute("data-into") ?? "")?.append(panel);
  }
  document.body.classList.add("studio");

  const link = new StudioLink();
  const app = new App(link);
  const reports = new Reports();
  const editor = new Editor(link);
  const drafts = new Drafts(editor);
  const parts = new Parts(app.view.stage);
  const inspector = new Inspector(link, app.view, editor, parts);
  new Timeline(app.view, parts);
  wirePlayback(app.view);

  /** @type {Map<string, Entry>} */
  const entries = new Map();
  let started = false;
  const following = link.follow((news, { restarted, resumed }) => {
    if (restarted) entries.clear();
    for (const name of news.removed) entries.delete(name);
    for (const entry of news.figures) entries.set(entry.name, entry);
    // A studio that restarts on a broken library has no figures yet, and the page keeps what it had.
    const changed = news.figures.length + news.removed.length > 0;
    if (!started || changed || (news.load && entries.size === 0)) {
      started = true;
      setNotice("data", "");
      app.setEntries([...entries.values()]);
    }
    if (news.load) inspector.refresh();
    reports.receive(news);
    editor.receive(news, restarted || resumed);
    drafts.receive(news);
  });
  following.catch((error) => setNotice("data", error.message));
}
