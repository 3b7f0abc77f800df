#pragma once

#include <string>
#include <vector>

#include "studio/edit/fields.hpp"

namespace anima::studio {

/// A value that a person has set.
struct Edit {
  std::string figure;
  /// A `Field::id`.
  std::string field;
  /// A number, or a colour whose alpha is to stay as it is.
  std::variant<double, Color> value;
};

/// A file's text with some values changed and every other byte as it was.
class Draft {
 public:
  explicit Draft(std::string base) : base_(std::move(base)) {}

  /// `field` must come from a load of `text()`. A value set back to what it was leaves no trace.
  Result<void> set(const Field& field, const Edit& edit);

  /// What the file held when the first value was changed.
  [[nodiscard]] const std::string& base() const { return base_; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::vector<Edit> edits() const;
  [[nodiscard]] bool empty() const { return splices_.empty(); }

 private:
  struct Splice {
    /// In the base. For a key that was left out it is empty.
    detail::Span span;
    /// For such a key, what goes before its value.
    std::string lead;
    std::string value;
    /// The field's first value, written as `value` would be.
    std::string original;
    Edit edit;
  };

  std::vector<Splice>::iterator open_splice(const Field& field);
  [[nodiscard]] std::uint32_t in_base(std::uint32_t offset) const;

  std::string base_;
  /// In the order of the text.
  std::vector<Splice> splices_;
};

}  // namespace anima::studio
