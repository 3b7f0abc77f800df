#pragma once

// The text of one asset file, as UTF-8, and the places in it that messages and edits point at.
// The loader makes one from a file's bytes before anything is parsed.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/utf8.hpp"

namespace anima::detail {

class SideFiles;

/// Bytes of a `SourceFile`'s text, from `begin` up to `end`.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

enum class Encoding : std::uint8_t { utf8, utf8_with_mark, utf16_little, utf16_big };

/// A file's text as UTF-8 with no byte-order mark, however it was saved.
class SourceFile {
 public:
  SourceFile(std::string name, std::string bytes, bool builtin = false);

  /// Its path as the user gave it, in UTF-8.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::string_view text(Span span) const;
  /// Whether it is part of the program, and so is on no disk.
  [[nodiscard]] bool builtin() const { return builtin_; }
  /// The files that it names by path. Its readers open them while it is read, and not later.
  [[nodiscard]] SideFiles& side_files() const { return *side_files_; }

  /// Both count from 1; columns are characters.
  [[nodiscard]] int line_at(std::uint32_t offset) const;
  [[nodiscard]] int column_at(std::uint32_t offset) const;
  /// The line that holds `offset`, without its line break.
  [[nodiscard]] Span line_around(std::uint32_t offset) const;

  /// The bytes that save `text` in this file's encoding.
  [[nodiscard]] std::string encode(std::string_view text) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
  std::shared_ptr<SideFiles> side_files_;
  Encoding encoding_ = Encoding::utf8;
  bool builtin_ = false;
};

/// A stretch of a file. With no file it is nowhere: its text is empty and its line is 0.
struct Place {
  const SourceFile* file = nullptr;
  Span span{};

  [[nodiscard]] std::string_view text() const { return file ? file->text(span) : ""; }
  [[nodiscard]] int line() const { return file ? file->line_at(span.begin) : 0; }
  [[nodiscard]] int column() const { return file ? file->column_at(span.begin) : 0; }
};

[[nodiscard]] constexpr bool is_control(char byte) { return (byte & 0xe0) == 0 || byte == 0x7f; }

[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);

}  // namespace anima::detail
