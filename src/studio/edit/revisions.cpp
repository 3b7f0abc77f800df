// The part of `Workspace` that changes whole texts, and takes such changes back.

#include <algorithm>

#include "studio/draft/merge.hpp"
#include "studio/edit/workspace.hpp"

namespace anima::studio {
namespace {

/// `edit`, made to a text that may have changed since; nothing if the two changes clash.
std::optional<std::string> replayed(const Draft& edit, const std::string& text) {
  std::optional<Merged> merged = merge(edit, text);
  if (!merged || !merged->conflicts.empty()) return std::nullopt;
  return std::move(merged->text);
}

}  // namespace

std::shared_ptr<const Draft> Workspace::draft_of(const std::string& name) const {
  if (const auto file = unsaved_.find(name); file != unsaved_.end()) return file->second.draft;
  const std::optional<detail::SourceFile> file = root_.read(name);
  const std::string text = file ? file->text() : std::string();
  return std::make_shared<const Draft>(Draft{text, text});
}

Result<Draft> Workspace::open_draft(const std::string& name) const {
  const auto file = unsaved_.find(name);
  if (file == unsaved_.end()) return *draft_of(name);
  if (file->second.state != UnsavedFile::State::merged) {
    return Error(name + " has unsaved changes that wait for you; settle those first");
  }
  return Draft{*file->second.file_text, file->second.merged.text};
}

void Workspace::commit(History::Step step, const std::map<std::string, Draft>& drafts) {
  for (const auto& [name, draft] : drafts) {
    step.files[name].before = draft_of(name);
    keep(name, draft);
  }
  synchronise();
  for (auto& [name, file] : step.files) file.after = draft_of(name);
  history_.add(std::move(step));
}

Result<void> Workspace::commit_if_loadable(History::Step step,
                                           const std::map<std::string, Draft>& drafts) {
  for (const auto& [name, draft] : drafts) loader_.lay(name, draft.text);
  const std::shared_ptr<const detail::Loaded> tried = loader_.load();
  for (const auto& [name, draft] : drafts) lay_over(name);
  if (tried->ok) {
    commit(std::move(step), drafts);
    return {};
  }
  synchronise();
  const auto error =
      std::ranges::find(tried->diagnostics, detail::Severity::error, &detail::Diagnostic::severity);
  if (error == tried->diagnostics.end()) return Error("the library does not load");
  return Error(error->message + (error->hint.empty() ? "" : "; ") + error->hint);
}

Result<void> Workspace::revise(History::Step step, const Reviser& reviser) {
  const DraftStore::Lock lock = store_.lock();
  synchronise();
  if (!latest_->ok) return Error("the TOML has an error; mend that first, or undo it");
  const std::shared_ptr<const detail::Loaded> loaded = latest_;
  std::map<std::string, const std::string*> present;
  detail::LibraryText library;
  for (const detail::SourceFile* file : loaded->sources.files()) {
    present[file->name()] = &file->text();
    library.emplace(file->name(), file->text());
  }
  const History::Step* last = history_.undoable();
  if (last != nullptr && !step.gesture.empty() && last->gesture == step.gesture) {
    for (const auto& [name, file] : last->files) {
      const std::optional<std::string> start =
          replayed({file.after->text, file.before->text}, library[name].text());
      if (!start) return Error(name + " was changed from elsewhere meanwhile");
      library[name] = detail::TomlText{*start};
    }
  }
  if (Result<void> done = reviser(library, *loaded); !done) return done;

  std::map<std::string, Draft> drafts;
  for (auto& [name, text] : library) {
    const auto old = present.find(name);
    if (old != present.end() && *old->second == text.text()) continue;
    if (!text.find()) return Error(name + " would be left malformed; make this change in its TOML");
    const Result<Draft> draft = open_draft(name);
    if (!draft) return draft.error();
    if (draft->text != (old != present.end() ? *old->second : "")) {
      return Error(name + " has just changed on disk; look again");
    }
    drafts[name] = {draft->base, text.text()};
  }
  return drafts.empty() ? Result<void>{} : commit_if_loadable(std::move(step), drafts);
}

Result<void> Workspace::retype(History::Step step, const std::string& name, const Draft& typed) {
  const DraftStore::Lock lock = store_.lock();
  synchronise();
  if (std::ranges::count(latest_->sources.files(), name, &detail::SourceFile::name) == 0 &&
      !(typed.base.empty() && root_.is_new_name(name))) {
    return Error("the library has no file called " + name);
  }
  const Result<Draft> draft = open_draft(name);
  if (!draft) return draft.error();
  const std::optional<std::string> text = replayed(typed, draft->text);
  if (!text)
    return Error(name + " was changed from elsewhere, in the lines that you are typing in");
  commit(std::move(step), {{name, {draft->base, *text}}});
  return {};
}

Result<void> Workspace::travel(bool back) {
  const DraftStore::Lock lock = store_.lock();
  synchronise();
  const History::Step* step = back ? history_.undoable() : history_.redoable();
  if (step == nullptr) return Error(back ? "there is nothing to undo" : "there is nothing to redo");
  std::map<std::string, Draft> drafts;
  for (const auto& [name, file] : step->files) {
    const Draft& from = *(back ? file.after : file.before);
    const Draft& to = *(back ? file.before : file.after);
    drafts[name] = to;
    if (*draft_of(name) == from) continue;
    // The file has been saved since, or changed from elsewhere.
    const Result<Draft> draft = open_draft(name);
    if (!draft) return draft.error();
    const std::optional<std::string> text = replayed({from.text, to.text}, draft->text);
    if (!text) return Error(name + " has since been changed from elsewhere, in the same lines");
    drafts[name] = {draft->base, *text};
  }
  for (auto& [name, draft] : drafts) keep(name, std::move(draft));
  back ? history_.undo() : history_.redo();
  synchronise();
  return {};
}

}  // namespace anima::studio
