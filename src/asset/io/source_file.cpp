#include "asset/io/source_file.hpp"

#include <algorithm>
#include <utility>

#include "asset/io/side_files.hpp"
#include "asset/io/unicode.hpp"

namespace anima::detail {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// TOML begins with an ASCII character, so UTF-16 shows by a zero byte even with no mark.
Encoding detect(std::string_view bytes) {
  if (bytes.starts_with(utf8_mark)) return Encoding::utf8_with_mark;
  if (bytes.starts_with("\xff\xfe")) return Encoding::utf16_little;
  if (bytes.starts_with("\xfe\xff")) return Encoding::utf16_big;
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return Encoding::utf8;
  return bytes[0] == 0 ? Encoding::utf16_big : Encoding::utf16_little;
}

/// An odd last byte counts as half a surrogate pair, so that it is reported like one.
std::string from_utf16(std::string_view bytes, bool big) {
  std::u16string units((bytes.size() + 1) / 2, 0xdc00);
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    units[at / 2] = static_cast<unsigned char>(bytes[at + (big ? 0 : 1)]) << 8U |
                    static_cast<unsigned char>(bytes[at + (big ? 1 : 0)]);
  }
  return utf8_of(units);
}

std::string to_utf16(std::string_view text, bool big) {
  std::string bytes;
  for (const char16_t unit : u'\ufeff' + utf16_of(text)) {
    bytes += static_cast<char>(big ? unit >> 8U : unit);
    bytes += static_cast<char>(big ? unit : unit >> 8U);
  }
  return bytes;
}

}  // namespace

SourceFile::SourceFile(std::string name, std::string bytes, bool builtin)
    : name_(std::move(name)),
      text_(std::move(bytes)),
      side_files_(std::make_shared<SideFiles>(name_)),
      encoding_(detect(text_)),
      builtin_(builtin) {
  if (encoding_ == Encoding::utf16_little || encoding_ == Encoding::utf16_big) {
    text_ = from_utf16(text_, encoding_ == Encoding::utf16_big);
  }
  if (text_.starts_with(utf8_mark)) text_.erase(0, utf8_mark.size());
  line_starts_.push_back(0);
  for (std::uint32_t at = 0; at < text_.size(); ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) {
      line_starts_.push_back(at + 1);
    }
  }
}

std::string_view SourceFile::text(Span span) const {
  const std::size_t begin = std::min<std::size_t>(span.begin, text_.size());
  return std::string_view(text_).substr(begin, std::max(span.end, span.begin) - span.begin);
}

int SourceFile::line_at(std::uint32_t offset) const {
  return static_cast<int>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) -
                          line_starts_.begin());
}

int SourceFile::column_at(std::uint32_t offset) const {
  return 1 + static_cast<int>(count_characters(text({line_around(offset).begin, offset})));
}

Span SourceFile::line_around(std::uint32_t offset) const {
  const auto next = static_cast<std::size_t>(line_at(offset));
  Span line{line_starts_[next - 1], next < line_starts_.size()
                                        ? line_starts_[next]
                                        : static_cast<std::uint32_t>(text_.size())};
  while (line.end > line.begin && (text_[line.end - 1] == '\n' || text_[line.end - 1] == '\r')) {
    --line.end;
  }
  return line;
}

std::string SourceFile::encode(std::string_view text) const {
  if (encoding_ == Encoding::utf8) return std::string(text);
  if (encoding_ == Encoding::utf8_with_mark) return std::string(utf8_mark).append(text);
  return to_utf16(text, encoding_ == Encoding::utf16_big);
}

std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace anima::detail
