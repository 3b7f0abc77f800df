#include "asset/toml/statements.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace anima::detail {
namespace {

constexpr int most_dots = 16;
constexpr std::size_t most_brackets = 16;

/// Whether the line at the front of `text` is plainly a new statement, and not more of a value.
bool starts_statement(std::string_view text, char open_bracket) {
  text = text.substr(0, 80);
  text = trim(text.substr(0, text.find('\n')));
  const bool is_header = text.starts_with('[');
  text = trim(text.substr(std::min(text.find_first_not_of('['), text.size())));
  if (text.empty() || !is_letter(text.front())) return false;
  while (!text.empty() && (is_letter(text.front()) || text.front() == '_' || text.front() == '.')) {
    text.remove_prefix(1);
  }
  return is_header ? trim(text).starts_with(']')
                   : open_bracket == '[' && trim(text).starts_with('=');
}

class Scanner {
 public:
  explicit Scanner(std::string& text) : text_(text) {}

  Scan run(std::size_t most_values) {
    while (at_ < text_.size() && found_.values <= most_values && !found_.runaway_key &&
           !found_.runaway_bracket) {
      const char c = text_[at_];
      if (c == '\n') {
        end_line();
      } else if (c == '#') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (is_space(c) || blank("\xc2\xa0") || blank("\xef\xbb\xbf")) {
        ++at_;
      } else {
        take_token(c);
      }
    }
    end_statement();
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(at_); }

  bool blank(std::string_view invisible) {
    if (text_[at_] != invisible.front() || text_.compare(at_, invisible.size(), invisible) != 0) {
      return false;
    }
    std::fill_n(&text_[at_], invisible.size(), ' ');
    return true;
  }

  void end_line() {
    if (open_.empty() || in_header_ ||
        starts_statement(std::string_view(text_).substr(at_ + 1), text_[open_.back()])) {
      end_statement();
    }
    dots_ = 0;
    ++at_;
  }

  void end_statement() {
    if (!statement_) return;
    statement_->span.end = here();
    if (!open_.empty() && !in_header_) statement_->unclosed = open_.back();
    found_.statements.push_back(*statement_);
    statement_.reset();
    open_.clear();
  }

  void take_token(char c) {
    if (!statement_) {
      statement_ = Statement{.span = {here(), here()}};
      in_header_ = c == '[';
    }
    if (c == '"' || c == '\'') {
      at_ = skip_string(text_, at_);
    } else if (is_letter(c)) {
      take_word();
    } else {
      take_punctuation(c);
      ++at_;
    }
  }

  void take_word() {
    const std::size_t begin = at_;
    while (at_ < text_.size() && is_letter(text_[at_])) ++at_;
    // Outside a header, only a word as long as `true` or `false` can change.
    if (!in_header_ && at_ - begin != 4 && at_ - begin != 5) return;
    const std::string word = to_lower(std::string_view(text_).substr(begin, at_ - begin));
    if (in_header_ || word == "true" || word == "false") text_.replace(begin, word.size(), word);
  }

  void take_punctuation(char c) {
    if (c == '.') {
      // The one dot of a number is no key's.
      if (++dots_ > 1 || at_ == 0 || !is_digit(text_[at_ - 1])) ++found_.values;
      if (dots_ > most_dots) found_.runaway_key = here();
    } else if (c == '[' || c == '{' || c == ',' || c == '=') {
      dots_ = 0;
      ++found_.values;
      if (c == '=' && open_.empty() && statement_->equals == 0) statement_->equals = here();
      if (c == '[' || c == '{') open_.push_back(here());
      if (open_.size() > most_brackets) found_.runaway_bracket = here();
    } else if ((c == ']' || c == '}') && !open_.empty()) {
      open_.pop_back();
    }
  }

  std::string& text_;
  std::size_t at_ = 0;
  Scan found_;
  std::optional<Statement> statement_;
  std::vector<std::uint32_t> open_;
  bool in_header_ = false;
  int dots_ = 0;
};

}  // namespace

Scan scan_statements(std::string& text, std::size_t most_values) {
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return Scanner(text).run(most_values);
}

std::size_t skip_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string_view triple = quote == '"' ? R"(""")" : "'''";
  const bool many_lines = text.substr(at, 3) == triple;
  for (at += many_lines ? 3 : 1; at < text.size(); ++at) {
    if (text[at] == '\\' && quote == '"') {
      if (text.substr(at + 1, 1) != "\n") ++at;
    } else if (many_lines && text.substr(at, 3) == triple) {
      // Up to two more quotes belong to the string.
      return std::min({text.find_first_not_of(quote, at), at + 5, text.size()});
    } else if (!many_lines && (text[at] == quote || text[at] == '\n')) {
      return text[at] == quote ? at + 1 : at;
    }
  }
  return text.size();
}

}  // namespace anima::detail
