#pragma once

// The three-way merge of a draft with the text that its file holds. Changed values go first, each
// into the table that it was made in, wherever that table stands by then; lines alone cannot tell
// one `[[voice.partial]]` from the next. Any other edit is then merged by lines.

#include <cstddef>
#include <optional>
#include <string>

#include "studio/draft/conflict.hpp"
#include "studio/draft/draft.hpp"

namespace anima::studio {

/// Gives nothing if `file_text` has a syntax error, since its tables are then in doubt.
[[nodiscard]] std::optional<Merged> merge(const Draft& draft, const std::string& file_text,
                                          const Choices& choices = {});

/// The draft with one value as it was in the base. `index` is that of `changes_between`.
[[nodiscard]] Draft without_change(const Draft& draft, std::size_t index);

}  // namespace anima::studio
