#pragma once

// The first step of loading a file: its text becomes a tree of TOML, and parsing goes on past a bad
// line so that one run reports them all.

#include "asset/diagnostics/report.hpp"
#include "asset/toml/node.hpp"

namespace anima::detail {

/// Reports every syntax error in the file. A value that cannot be parsed becomes a broken node.
/// False if the file's structure is in doubt, or it is over a limit.
[[nodiscard]] bool read_document(const SourceFile& file, Document& document, Report& report);

}  // namespace anima::detail
