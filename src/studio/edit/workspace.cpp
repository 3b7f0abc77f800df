#include "studio/edit/workspace.hpp"

#include <algorithm>

#include "asset/edit/toml_editor.hpp"
#include "asset/io/embedded_file.hpp"
#include "core/text.hpp"
#include "studio/draft/merge.hpp"
#include "studio/draft/moved_file.hpp"

namespace anima::studio {
namespace {

namespace fs = std::filesystem;
using State = UnsavedFile::State;

bool is_error(const detail::Diagnostic& diagnostic) {
  return diagnostic.severity == detail::Severity::error;
}

}  // namespace

std::shared_ptr<const detail::FigureDef> listed_figure(const detail::Loaded& loaded,
                                                       std::string_view name) {
  const auto& figures = loaded.listed.figures;
  const auto found = std::ranges::find_if(figures, [&](const auto& f) { return f->name == name; });
  return found != figures.end() ? *found : nullptr;
}

Workspace::Workspace(const std::optional<fs::path>& path, fs::path draft_folder)
    : root_(path), store_(std::move(draft_folder)), loader_(path) {
  for (const detail::EmbeddedFile& file : detail::builtin_files()) {
    if (!path) lay_over(std::string(file.path));
  }
  refresh();
}

bool Workspace::refresh() {
  const std::string trouble = store_.trouble();
  const auto may_be_ours = [&](const auto& named) {
    return root_.contains(named.first) || is_gone(named.first);
  };
  // A library with no drafts takes no lock, so that its loads never hold up another studio.
  if (unsaved_.empty() && !store_.has_unwritten() &&
      std::ranges::none_of(store_.read(), may_be_ours)) {
    const auto before = std::exchange(latest_, loader_.load());
    if (latest_ != before) first_values_.clear();
    return latest_ != before || store_.trouble() != trouble;
  }
  const DraftStore::Lock lock = store_.lock();
  return synchronise() || store_.trouble() != trouble;
}

bool Workspace::synchronise() {
  const std::shared_ptr<const detail::Loaded> before = latest_;
  store_.retry();
  bool changed = false;
  for (bool again = true; again;) {
    const DraftStore::Drafts drafts = store_.read();
    const bool merged_anew = merge_drafts(drafts);
    const std::shared_ptr<const detail::Loaded> loaded = loader_.load();
    const bool loaded_anew = std::exchange(latest_, loaded) != loaded;
    changed = changed || merged_anew || loaded_anew;
    again = (merged_anew || loaded_anew) && (follow_moves(drafts) || rebase_drafts());
  }
  if (latest_ != before) first_values_.clear();
  return changed;
}

bool Workspace::merge_drafts(const DraftStore::Drafts& drafts) {
  bool changed = false;
  UnsavedFiles earlier = std::exchange(unsaved_, {});
  for (const auto& [path, draft] : drafts) {
    const std::optional<std::string> name = root_.name_at(path);
    if (!name || unsaved_.contains(*name)) continue;
    const std::optional<detail::SourceFile> file = root_.read(*name);
    std::optional<std::string> text = file ? std::optional(file->text()) : std::nullopt;
    // A draft that started from nothing is a file that has yet to be saved.
    if (!file && draft->base.empty() && root_.is_new_name(*name)) text.emplace();
    auto known = earlier.extract(*name);
    if (known && known.mapped().draft == draft && known.mapped().file_text == text) {
      unsaved_.insert(std::move(known));
      continue;
    }
    unsaved_.emplace(*name, UnsavedFile{path, draft, std::move(text)});
    lay_over(*name);
    changed = true;
  }
  for (const auto& [name, file] : earlier) lay_over(name);
  return changed || !earlier.empty();
}

/// Moves at most one draft, since that changes what the others may do.
bool Workspace::follow_moves(const DraftStore::Drafts& drafts) {
  if (root_.builtin()) return false;
  const std::vector<const detail::SourceFile*> files = latest_->sources.files();
  for (const auto& [path, draft] : drafts) {
    if (draft->base.empty()) continue;
    const auto ours =
        std::ranges::find(unsaved_, path, [](const auto& named) { return named.second.path; });
    const bool gone = is_gone(path);
    const detail::SourceFile* home = gone ? file_with_base(*draft, files) : nullptr;
    if (ours == unsaved_.end()) {
      // It is from outside the library, where an equal text may be another project's.
      if (home != nullptr && !store_.has_time_of(path, home->name())) continue;
    } else if (home == nullptr && latest_->ok &&
               (gone || ours->second.state == State::conflicting)) {
      home = file_with_assets(*draft, files);
    }
    if (home == nullptr || unsaved_.contains(home->name())) continue;
    keep(home->name(), *draft);
    store_.write(path, {});
    return true;
  }
  return false;
}

/// A draft that merged cleanly starts from the file's present text, so that a table is followed
/// through any number of small changes. A file with an error may be half typed, and is not trusted.
bool Workspace::rebase_drafts() {
  bool changed = false;
  for (const auto& [name, file] : unsaved_) {
    if (file.state != State::merged || file.file_text == file.draft->base) continue;
    if (!latest_->ok && file.file_text != file.merged.text) continue;
    keep(name, {*file.file_text, file.merged.text});
    changed = true;
  }
  return changed;
}

void Workspace::lay_over(const std::string& name) {
  const auto file = unsaved_.find(name);
  if (file != unsaved_.end() && !file->second.waits()) {
    loader_.lay(name, file->second.merged.text);
  } else if (const auto builtin = root_.builtin() ? root_.read(name) : std::nullopt) {
    loader_.lay(name, builtin->text());
  } else {
    loader_.lay(name, std::nullopt);
  }
}

void Workspace::keep(const std::string& name, Draft draft) {
  const auto file = unsaved_.find(name);
  store_.write(file != unsaved_.end() ? file->second.path : root_.absolute_path(name),
               std::move(draft));
}

Result<void> Workspace::edit(const Edit& edit) {
  const DraftStore::Lock lock = store_.lock();
  synchronise();
  if (!latest_->ok) return Error("values cannot be changed while a file has an error");
  const std::shared_ptr<const detail::Loaded> before = latest_;
  const auto figure = listed_figure(*before, edit.figure);
  if (!figure) return Error("there is no figure called " + detail::in_quotes(edit.figure));
  const Result<Field> field = find_field(before->sources, *figure, edit.field);
  if (!field) return field.error();
  const Result<std::string> toml = field->toml_for(edit.value);
  if (!toml) return toml.error();
  const std::string& name = field->table.file->name();
  if (const auto file = unsaved_.find(name);
      file != unsaved_.end() && file->second.state != State::merged) {
    return Error(name + " has a conflict; settle that first");
  }

  const Draft draft = with_value(*field, *toml);
  // Only a change from outside can give a field another first value.
  std::map<std::string, std::string> first_values = std::move(first_values_);
  Result<void> done = commit_if_loadable({"Set " + field->label}, {{name, draft}});
  first_values_ = std::move(first_values);
  return done;
}

Draft Workspace::with_value(const Field& field, const std::string& toml) {
  const detail::SourceFile& source = *field.table.file;
  const auto file = unsaved_.find(source.name());
  Draft draft = file != unsaved_.end() ? *file->second.draft : Draft{source.text(), source.text()};
  const std::vector<std::uint32_t> none;
  const std::vector<std::uint32_t>& marks = file != unsaved_.end() ? file->second.marks : none;
  const auto mark =
      field.written ? std::ranges::find(marks, field.written.node->span.begin) : marks.end();
  if (mark == marks.end()) {
    first_values_[field.id] = field.present_toml();
  } else {
    const auto index = static_cast<std::size_t>(mark - marks.begin());
    const std::string& written = file->second.values.at(index).before;
    const std::optional<double> number = detail::parse_number(written);
    if (toml == first_values_[field.id] || toml == written ||
        (number && number == detail::parse_number(toml))) {
      return without_change(draft, index);
    }
  }
  if (toml == field.present_toml()) return draft;
  detail::TomlEditor editor{source};
  if (!editor.replace(field.written, toml)) editor.set(field.table, field.label, toml);
  draft.text = editor.text();
  return draft;
}

Result<void> Workspace::save() {
  const DraftStore::Lock lock = store_.lock();
  synchronise();
  for (const auto& [name, file] : unsaved_) {
    if (file.state == State::missing) continue;
    if (Result<void> allowed = check_savable(name, file); !allowed) return allowed;
  }
  Result<void> done;
  for (const auto& [name, file] : unsaved_) {
    const bool is_new = root_.is_new_name(name);
    Result<void> written = file.state == State::missing
                               ? Error(name + " is gone")
                               : root_.write(name, *file.file_text, file.merged.text);
    if (written && is_new) made_.insert(name);
    if (written && file.merged.text.empty() && made_.erase(name) > 0) root_.remove(name);
    if (written) keep(name, {});
    if (done) done = written;
  }
  synchronise();
  return done;
}

Result<void> Workspace::check_savable(const std::string& name, const UnsavedFile& file) const {
  if (file.state == State::conflicting) return Error(name + " has a conflict; settle that first");
  const auto at_fault = [&](const auto& found) { return is_error(found) && found.file == name; };
  if (file.waits() || std::ranges::any_of(latest_->diagnostics, at_fault)) {
    return Error(name + " has an error; your values are kept until it is mended");
  }
  return root_.check_writable(name);
}

void Workspace::discard_all() {
  const DraftStore::Lock lock = store_.lock();
  synchronise();
  std::map<std::string, Draft> none;
  for (const auto& [name, file] : unsaved_) none[name] = {};
  commit({"Discard"}, none);
}

Result<UnsavedFile*> Workspace::shown_file(const std::string& name, const std::string& stamp) {
  synchronise();
  const auto file = unsaved_.find(name);
  if (file != unsaved_.end() && file->second.stamp == stamp) return &file->second;
  return Error(name + " or its draft has just changed; look again");
}

Result<void> Workspace::settle(const std::string& name, const std::string& stamp,
                               const std::string& conflict, std::size_t option) {
  const DraftStore::Lock lock = store_.lock();
  const Result<UnsavedFile*> found = shown_file(name, stamp);
  if (!found) return found.error();
  UnsavedFile& file = **found;
  const auto asked = std::ranges::find(file.merged.conflicts, conflict, &Conflict::id);
  if (asked == file.merged.conflicts.end() || option >= asked->options.size()) {
    return Error(name + " has no such conflict");
  }
  Choices choices = file.choices;
  choices[conflict] = option;
  file = UnsavedFile{file.path, file.draft, file.file_text, std::move(choices)};
  lay_over(name);
  if (file.state == State::merged) {
    commit({"Settle a conflict"}, {{name, {*file.file_text, file.merged.text}}});
  } else {
    synchronise();
  }
  return {};
}

Result<void> Workspace::discard(const std::string& name, const std::string& stamp,
                                std::optional<std::size_t> value) {
  const DraftStore::Lock lock = store_.lock();
  const Result<UnsavedFile*> file = shown_file(name, stamp);
  if (!file) return file.error();
  commit({"Discard"}, {{name, value ? without_change(*(*file)->draft, *value) : Draft{}}});
  return {};
}

}  // namespace anima::studio
