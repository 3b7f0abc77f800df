#pragma once

// A text and its TOML tree, with no library around them. It is what `TomlEditor` works on when the
// text did not come from a load.

#include <string>

#include "asset/io/source_file.hpp"
#include "asset/toml/node.hpp"

namespace anima::detail {

class ParsedToml {
 public:
  /// Reads `bytes` as the loader would, in any encoding that it takes.
  explicit ParsedToml(std::string bytes);
  /// Origins point into it, so it stays where it is.
  ParsedToml(const ParsedToml&) = delete;
  ParsedToml& operator=(const ParsedToml&) = delete;

  [[nodiscard]] const SourceFile& file() const { return file_; }
  /// Empty if the text has a syntax error.
  [[nodiscard]] Origin root() const { return valid_ ? Origin{&file_, &document_.root} : Origin{}; }

 private:
  SourceFile file_;
  Document document_;
  bool valid_ = false;
};

}  // namespace anima::detail
