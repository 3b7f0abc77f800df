#pragma once

// A library on disk with its drafts merged in. Every edit, save and discard of the studio goes
// through it, and what it loads is what the pages show.

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "asset/edit/mentions.hpp"
#include "asset/load/loader.hpp"
#include "studio/draft/draft_store.hpp"
#include "studio/draft/unsaved_file.hpp"
#include "studio/edit/draft_loader.hpp"
#include "studio/edit/fields.hpp"
#include "studio/edit/history.hpp"
#include "studio/edit/library_root.hpp"

namespace anima::studio {

/// It is for one thread at a time.
class Workspace {
 public:
  /// By `SourceFile::name`.
  using UnsavedFiles = std::map<std::string, UnsavedFile>;
  /// Edits the library's texts, and may add a file. It is also given what they loaded as.
  using Reviser = std::function<Result<void>(detail::LibraryText&, const detail::Loaded&)>;

  /// With no path it is the built-in library, whose values can be tried but not saved.
  Workspace(const std::optional<std::filesystem::path>& path, std::filesystem::path draft_folder);

  /// Looks at the files and the drafts, and says whether anything has changed.
  bool refresh();

  [[nodiscard]] const LibraryRoot& root() const { return root_; }
  /// The files with their drafts, errors and all.
  [[nodiscard]] const std::shared_ptr<const detail::Loaded>& latest() const { return latest_; }
  [[nodiscard]] const UnsavedFiles& unsaved() const { return unsaved_; }
  /// Why drafts are not safe on disk; empty if they are.
  [[nodiscard]] std::string draft_trouble() const { return store_.trouble(); }

  /// A value that the loader refuses changes nothing, and one that is set back leaves no trace.
  Result<void> edit(const Edit& edit);
  /// Changes nothing unless the result loads. A step that goes on with the last one's gesture
  /// starts from where that started, so a drag can say each time where it has got to.
  Result<void> revise(History::Step step, const Reviser& reviser);
  /// Takes what was typed into a file, whether it loads or not.
  Result<void> retype(History::Step step, const std::string& name, const Draft& typed);

  [[nodiscard]] const History& history() const { return history_; }
  /// These keep what has been changed from elsewhere since, and refuse if that is in the way.
  Result<void> undo() { return travel(true); }
  Result<void> redo() { return travel(false); }

  /// Writes no file if any has a conflict or an error, or may not be written. The draft of a file
  /// that is gone holds up no other, but is reported.
  Result<void> save();
  void discard_all();

  /// These two answer what a page showed, and are refused if `stamp` is no longer the file's.
  /// The draft changes once its last conflict is settled.
  Result<void> settle(const std::string& name, const std::string& stamp,
                      const std::string& conflict, std::size_t option);
  /// Discards one of the file's `values`, or with no index its whole draft.
  Result<void> discard(const std::string& name, const std::string& stamp,
                       std::optional<std::size_t> value);

 private:
  /// `refresh`, for a caller that holds the store's lock.
  bool synchronise();
  bool merge_drafts(const DraftStore::Drafts& drafts);
  bool follow_moves(const DraftStore::Drafts& drafts);
  bool rebase_drafts();
  void lay_over(const std::string& name);
  void keep(const std::string& name, Draft draft);
  [[nodiscard]] std::shared_ptr<const Draft> draft_of(const std::string& name) const;
  /// A draft that more can be added to: its base is what the file holds.
  [[nodiscard]] Result<Draft> open_draft(const std::string& name) const;
  /// Keeps the drafts, by file, as one step of the history.
  void commit(History::Step step, const std::map<std::string, Draft>& drafts);
  Result<void> commit_if_loadable(History::Step step, const std::map<std::string, Draft>& drafts);
  Result<void> travel(bool back);
  [[nodiscard]] Draft with_value(const Field& field, const std::string& toml);
  [[nodiscard]] Result<void> check_savable(const std::string& name, const UnsavedFile& file) const;
  [[nodiscard]] Result<UnsavedFile*> shown_file(const std::string& name, const std::string& stamp);

  LibraryRoot root_;
  DraftStore store_;
  DraftLoader loader_;
  std::shared_ptr<const detail::Loaded> latest_;
  UnsavedFiles unsaved_;
  History history_;
  /// The files that a save has made. One whose making is undone is removed by the next save.
  std::set<std::string> made_;
  /// By `Field::id`, the TOML of the value that a field had before it was first changed.
  std::map<std::string, std::string> first_values_;
};

/// Null if it lists none of that name.
[[nodiscard]] std::shared_ptr<const detail::FigureDef> listed_figure(const detail::Loaded& loaded,
                                                                     std::string_view name);

}  // namespace anima::studio
