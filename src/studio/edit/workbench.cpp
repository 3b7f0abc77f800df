#include "studio/edit/workbench.hpp"

#include <algorithm>

#include "asset/diagnostics/limits.hpp"
#include "asset/io/embedded_file.hpp"
#include "asset/io/whole_file.hpp"
#include "core/text.hpp"

namespace anima::studio {
namespace {

namespace fs = std::filesystem;

fs::path path_of(const std::string& name) { return std::u8string(name.begin(), name.end()); }

std::optional<detail::SourceFile> read_source(const std::string& name) {
  Result<std::string> bytes = detail::read_whole_file(path_of(name), detail::max_file_bytes);
  if (!bytes) return std::nullopt;
  return detail::SourceFile{name, std::move(*bytes)};
}

/// With every link followed.
bool lies_inside(const fs::path& file, const fs::path& root) {
  std::error_code file_error;
  std::error_code root_error;
  const fs::path real_file = fs::canonical(file, file_error);
  const fs::path real_root = fs::canonical(root, root_error);
  return !file_error && !root_error &&
         std::ranges::mismatch(real_root, real_file).in1 == real_root.end();
}

Error first_error(const detail::Loaded& loaded) {
  const auto found =
      std::ranges::find(loaded.diagnostics, detail::Severity::error, &detail::Diagnostic::severity);
  return Error(found != loaded.diagnostics.end() ? found->message : "the library does not load");
}

}  // namespace

std::shared_ptr<const detail::FigureDef> listed_figure(const detail::Loaded& loaded,
                                                       std::string_view name) {
  const auto& figures = loaded.listed.figures;
  const auto found = std::ranges::find_if(figures, [&](const auto& f) { return f->name == name; });
  return found != figures.end() ? *found : nullptr;
}

Workbench::Workbench(const std::optional<fs::path>& path)
    : path_(path), loader_(path ? std::vector{*path} : std::vector<fs::path>{}) {
  for (const detail::EmbeddedFile& file : detail::builtin_files()) {
    if (!path) loader_.set_override(std::string(file.path), std::string(file.bytes));
  }
  refresh();
}

bool Workbench::refresh() {
  bool changed = false;
  for (auto& [name, file] : files_) {
    if (!path_) break;
    const std::optional<detail::SourceFile> now = read_source(name);
    const bool stale = !now || now->text() != file.draft.base();
    if (std::exchange(file.stale, stale) == stale) continue;
    lay_over(name, file);
    changed = true;
  }
  const std::shared_ptr<const detail::Loaded> before = std::exchange(latest_, loader_.load());
  return changed || latest_ != before;
}

std::vector<Unsaved> Workbench::unsaved() const {
  std::vector<Unsaved> all;
  all.reserve(files_.size());
  for (const auto& [name, file] : files_) all.push_back({name, file.stale, file.draft.edits()});
  return all;
}

Result<void> Workbench::edit(const Edit& edit) {
  refresh();
  if (!latest_->ok) return Error("values cannot be changed while a file has an error");
  const auto figure = listed_figure(*latest_, edit.figure);
  if (!figure) return Error("there is no figure called " + detail::in_quotes(edit.figure));
  const Result<Field> field = find_field(latest_->sources, *figure, edit.field);
  if (!field) return field.error();

  const std::string name = field->table.file->name();
  const auto known = files_.find(name);
  const File before =
      known != files_.end() ? known->second : File{Draft{field->table.file->text()}};
  if (before.stale) return Error(name + " changed on disk; apply or discard its values first");
  File after = before;
  Result<void> done = after.draft.set(*field, edit);
  if (!done) return done;

  lay_over(name, after);
  latest_ = loader_.load();
  if (!latest_->ok) {
    done = first_error(*latest_);
    lay_over(name, before);
    latest_ = loader_.load();
  } else if (after.draft.empty()) {
    files_.erase(name);
  } else {
    files_.insert_or_assign(name, std::move(after));
  }
  return done;
}

Result<void> Workbench::save() {
  refresh();
  for (const auto& [name, file] : files_) {
    if (Result<void> allowed = check_writable(name, file); !allowed) return allowed;
  }
  Result<void> done;
  while (done && !files_.empty()) {
    const auto& [name, file] = *files_.begin();
    const std::optional<detail::SourceFile> now = read_source(name);
    done = now && now->text() == file.draft.base()
               ? detail::write_whole_file(path_of(name), now->encode(file.draft.text()), true)
               : Error(name + " changed on disk while it was being saved");
    if (!done) break;
    loader_.clear_override(name);
    files_.erase(files_.begin());
  }
  refresh();
  return done;
}

void Workbench::discard(bool only_stale) {
  std::erase_if(files_, [&](const auto& named) {
    const auto& [name, file] = named;
    if (only_stale && !file.stale) return false;
    lay_over(name, File{Draft{file.draft.base()}});
    return true;
  });
  refresh();
}

void Workbench::lay_over(const std::string& name, const File& file) {
  if (path_ && (file.stale || file.draft.empty())) {
    loader_.clear_override(name);
  } else {
    loader_.set_override(name, file.draft.text());
  }
}

Result<void> Workbench::check_writable(const std::string& name, const File& file) const {
  if (!path_) {
    return Error("the built-in library cannot be changed; copy the TOML into a file of your own");
  }
  if (file.stale) return Error(name + " changed on disk, so nothing was saved");
  const fs::path path = path_of(name);
  std::error_code ignored;
  const std::string extension = fs::canonical(path, ignored).extension().string();
  if (!lies_inside(path, *path_) || detail::to_lower(extension) != ".toml") {
    return Error(name + " is not a TOML file inside " + detail::to_utf8(*path_) +
                 ", so nothing was saved");
  }
  // Saving renames a new file into place, which a read-only file would not stop.
  if ((fs::status(path, ignored).permissions() & fs::perms::owner_write) == fs::perms::none) {
    return Error(name + " is read-only, so nothing was saved");
  }
  return {};
}

}  // namespace anima::studio
