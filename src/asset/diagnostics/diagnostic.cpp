#include "asset/diagnostics/diagnostic.hpp"

#include <algorithm>
#include <utility>

namespace anima::detail {
namespace {

/// The stretch of `line` that is shown: all of it, unless it is very long.
Span shown_part(const SourceFile& file, Span line, std::uint32_t at) {
  constexpr std::uint32_t before = 80;
  constexpr std::uint32_t longest = 200;
  if (line.end - line.begin <= longest) return line;
  Span shown{std::max(at, line.begin + before) - before, 0};
  shown.end = std::min(line.end, shown.begin + longest);
  while (shown.begin < at && continues_character(file.text()[shown.begin])) ++shown.begin;
  while (shown.end > at && continues_character(file.text()[shown.end])) --shown.end;
  return shown;
}

/// Whatever a file holds, it must not steer a terminal or spoil JSON.
std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t valid = valid_utf8_length(text);
    safe += text.substr(0, valid);
    if (valid < text.size()) safe += '?';
    text.remove_prefix(std::min(valid + 1, text.size()));
  }
  std::replace_if(safe.begin(), safe.end(), [](char c) { return is_control(c) && c != '\t'; }, '?');
  return safe;
}

/// Spaces and tabs that reach to that column of `line`.
std::string indent_to(std::string_view line, int column) {
  std::string indent;
  for (const char byte : line) {
    if (std::cmp_greater_equal(indent.size() + 1, column)) break;
    if (!continues_character(byte)) indent += byte == '\t' ? '\t' : ' ';
  }
  return indent;
}

}  // namespace

Diagnostic diagnose(Severity severity, Place place, std::string message, std::string hint) {
  message = printable(message);
  hint = printable(hint);
  Diagnostic made{.severity = severity, .message = std::move(message), .hint = std::move(hint)};
  if (place.file == nullptr) return made;
  const SourceFile& file = *place.file;
  const Span line = file.line_around(place.span.begin);
  const std::uint32_t at = std::min(place.span.begin, line.end);
  const Span shown = shown_part(file, line, at);
  made.file = file.name();
  made.line = file.line_at(at);
  made.column = file.column_at(at);
  const std::string_view meant = file.text({at, std::min(place.span.end, shown.end)});
  made.length = std::max(1, static_cast<int>(count_characters(meant)));
  made.source_line = printable(file.text(shown));
  made.source_column = 1 + static_cast<int>(count_characters(file.text({shown.begin, at})));
  return made;
}

std::string format(const Diagnostic& diagnostic, bool color) {
  const auto styled = [&](const char* style, const std::string& text) {
    return color ? "\x1b[" + (style + ("m" + text)) + "\x1b[0m" : text;
  };
  const bool is_error = diagnostic.severity == Severity::error;
  std::string where = diagnostic.file.empty() ? "anima" : printable(diagnostic.file);
  if (diagnostic.line > 0) {
    where += ':' + std::to_string(diagnostic.line) + ':' + std::to_string(diagnostic.column);
  }
  std::string text = styled("1", where + ':') + ' ' +
                     (is_error ? styled("1;31", "error:") : styled("1;35", "warning:")) + ' ' +
                     diagnostic.message;
  if (diagnostic.line == 0) return diagnostic.hint.empty() ? text : text + "; " + diagnostic.hint;

  std::string number = std::to_string(diagnostic.line);
  number.insert(0, 5 - std::min<std::size_t>(number.size(), 5), ' ');
  std::string marker = '^' + std::string(std::max(diagnostic.length, 1) - 1, '~');
  if (!diagnostic.hint.empty()) marker += ' ' + diagnostic.hint;
  return text + '\n' + number + " | " + diagnostic.source_line + '\n' +
         std::string(number.size(), ' ') + " | " +
         indent_to(diagnostic.source_line, diagnostic.source_column) + styled("1;32", marker);
}

std::string format(std::span<const Diagnostic> diagnostics, bool color) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!text.empty()) text += '\n';
    text += format(diagnostic, color);
  }
  return text;
}

}  // namespace anima::detail
