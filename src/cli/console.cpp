#include "cli/console.hpp"

#include <unistd.h>

#include <cstdlib>

#include "core/text.hpp"

namespace anima::cli {

void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void tell(std::string_view message) {
  const std::string line = std::string(message) + '\n';
  std::fwrite(line.data(), 1, line.size(), stderr);
}

Exit fault(std::string_view message) {
  const char* prefix = wants_color(stderr) ? "anima: \x1b[1;31merror:\x1b[0m " : "anima: error: ";
  tell(prefix + std::string(message));
  return Exit::fault;
}

Exit wrong_call(std::string_view message) {
  fault(message);
  return Exit::wrong_call;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool wants_color(std::FILE* stream) {
  const char* no_color = std::getenv("NO_COLOR");
  return is_terminal(stream) && (no_color == nullptr || *no_color == '\0');
}

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string_view near = detail::nearest(word, candidates);
  return near.empty() ? "" : "; did you mean " + detail::in_quotes(near) + "?";
}

}  // namespace anima::cli
