#pragma once

// How a draft stands against its file. The workspace makes one whenever either changes, loads its
// merged text, and hands it on to the pages.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "studio/draft/conflict.hpp"
#include "studio/draft/draft.hpp"

namespace anima::studio {

struct UnsavedFile {
  enum class State : std::uint8_t {
    /// `merged` holds every edit.
    merged,
    /// `merged` holds those that do not conflict.
    conflicting,
    /// The file has a syntax error, so the draft waits.
    unparsable,
    /// The file is gone or cannot be read, so the draft waits.
    missing,
  };

  /// One changed value of the draft.
  struct Value {
    std::string label;
    /// Empty if the key was left out.
    std::string before;
    std::string after;
  };

  /// `disk` is the file's text, if it has one.
  UnsavedFile(std::string kept_as, std::shared_ptr<const Draft> kept,
              std::optional<std::string> disk, Choices chosen = {});

  [[nodiscard]] bool waits() const { return state == State::unparsable || state == State::missing; }

  /// What `DraftStore` knows the draft by.
  std::string path;
  std::shared_ptr<const Draft> draft;
  std::optional<std::string> file_text;
  Choices choices;

  State state = State::missing;
  Merged merged;
  /// Changes with the draft and the file, so that an answer about other texts can be refused.
  std::string stamp;
  /// In the order of `changes_between`.
  std::vector<Value> values;
  /// Where each value that differs from the file's begins in the merged text. While the file holds
  /// the draft's base, they are in step with `values`.
  std::vector<std::uint32_t> marks;
};

}  // namespace anima::studio
