#pragma once

// What the studio can undo and redo. A step holds the drafts of the files that it changed, from
// before and from after, so that it can take back anything: an edit, a new file, a Discard.

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "studio/draft/draft.hpp"

namespace anima::studio {

class History {
 public:
  /// A file with no edits has a draft whose base and text are equal.
  struct FileChange {
    std::shared_ptr<const Draft> before;
    std::shared_ptr<const Draft> after;
  };

  struct Step {
    /// Such as "Move wing".
    std::string label;
    /// Steps of one gesture, such as a drag, become one. Empty for none.
    std::string gesture{};
    /// By `SourceFile::name`.
    std::map<std::string, FileChange> files{};
  };

  /// Forgets what could be redone, and the oldest steps once they hold 256 MB.
  void add(Step step);

  /// Null if there is none.
  [[nodiscard]] const Step* undoable() const { return done_.empty() ? nullptr : &done_.back(); }
  [[nodiscard]] const Step* redoable() const { return undone_.empty() ? nullptr : &undone_.back(); }
  /// Notes that the step has been undone, or redone.
  void undo();
  void redo();

 private:
  std::deque<Step> done_;
  std::vector<Step> undone_;
};

}  // namespace anima::studio
