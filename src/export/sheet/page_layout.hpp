#pragma once

// The step of a sprite sheet between trimming its frames and drawing its pages: where each one
// goes.

#include <anima/core/result.hpp>

#include <span>
#include <vector>

#include "export/sheet/sheet.hpp"

namespace anima::exports {

/// Shares the frames out, in order, among pages that are each as small as will hold theirs. A tag
/// is split only when no page could hold it whole.
[[nodiscard]] Result<std::vector<Page>> lay_out_pages(std::span<const SheetFrame> frames,
                                                      const SheetOptions& options);

}  // namespace anima::exports
