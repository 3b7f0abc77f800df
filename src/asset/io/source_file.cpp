#include "asset/io/source_file.hpp"

#include <algorithm>
#include <utility>

namespace anima::detail {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// How many bytes the character that begins with `lead` has.
std::size_t character_size(char lead) {
  const auto byte = static_cast<unsigned char>(lead);
  return byte < 0x80 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
}

char32_t code_point(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character.front());
  char32_t code = character.size() == 1 ? lead : lead & (0x7fU >> character.size());
  for (const char byte : character.substr(1)) code = code << 6U | (byte & 0x3fU);
  return code;
}

std::size_t encoded_size(char32_t code) {
  return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

void append_utf8(std::string& text, char32_t code) {
  const std::size_t size = encoded_size(code);
  const char32_t lead = size == 1 ? 0 : 0xf00U >> size;
  text += static_cast<char>(lead | code >> 6 * (size - 1));
  for (std::size_t i = size - 1; i-- > 0;) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

/// TOML begins with an ASCII character, so UTF-16 shows by a zero byte even with no mark.
Encoding detect(std::string_view bytes) {
  if (bytes.starts_with(utf8_mark)) return Encoding::utf8_with_mark;
  if (bytes.starts_with("\xff\xfe")) return Encoding::utf16_little;
  if (bytes.starts_with("\xfe\xff")) return Encoding::utf16_big;
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return Encoding::utf8;
  return bytes[0] == 0 ? Encoding::utf16_big : Encoding::utf16_little;
}

/// Half a pair, or half a unit, comes out as bytes that are not UTF-8, which the reader reports.
std::string from_utf16(std::string_view bytes, bool big) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0xdc00;
    return static_cast<unsigned char>(bytes[at + (big ? 0 : 1)]) << 8U |
           static_cast<unsigned char>(bytes[at + (big ? 1 : 0)]);
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10U == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10U == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3ffU) << 10U | (unit(at) & 0x3ffU));
    }
    append_utf8(text, code);
  }
  return text;
}

std::string to_utf16(std::string_view text, bool big) {
  std::string bytes;
  const auto append = [&](char32_t unit) {
    bytes += static_cast<char>(big ? unit >> 8U : unit);
    bytes += static_cast<char>(big ? unit : unit >> 8U);
  };
  append(0xfeff);
  while (!text.empty()) {
    const std::string_view character = text.substr(0, character_size(text.front()));
    text.remove_prefix(character.size());
    const char32_t code = code_point(character);
    if (code >= 0x10000) append(0xd800 + ((code - 0x10000) >> 10U));
    append(code >= 0x10000 ? 0xdc00 + (code & 0x3ffU) : code);
  }
  return bytes;
}

}  // namespace

SourceFile::SourceFile(std::string name, std::string bytes, bool builtin)
    : name_(std::move(name)), text_(std::move(bytes)), encoding_(detect(text_)), builtin_(builtin) {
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

std::size_t count_characters(std::string_view utf8) {
  return utf8.size() - std::count_if(utf8.begin(), utf8.end(), continues_character);
}

std::size_t valid_utf8_length(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at]);
    const std::size_t size = character_size(text[at]);
    if (size > 1) {
      const std::string_view character = text.substr(at, size);
      if (character.size() < size || lead < 0xc2 || lead > 0xf4) return at;
      if (count_characters(character) != 1) return at;
      const char32_t code = code_point(character);
      if (encoded_size(code) != size || code > 0x10ffff || code >> 11U == 0x1b) return at;
    }
    at += size;
  }
  return text.size();
}

std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace anima::detail
