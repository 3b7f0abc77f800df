#include "asset/read/read_document.hpp"

#include <algorithm>
#include <set>

#include "asset/diagnostics/foreign_file.hpp"
#include "asset/diagnostics/limits.hpp"
#include "asset/diagnostics/syntax_cause.hpp"
#include "asset/toml/statements.hpp"
#include "asset/toml/toml_parser.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

/// Parses a copy of the text. Statements that fail are blanked in the copy, with no byte moved,
/// until what is left parses.
class DocumentReader {
 public:
  DocumentReader(const SourceFile& file, Report& report)
      : file_(file), report_(report), text_(file.text() + '\n') {}

  bool read(Document& document) {
    if (!is_text()) return false;
    scan_ = scan_statements(text_, max_file_values);
    document.values = scan_.values;
    if (!within_limits()) return false;
    std::optional<TomlError> error = parse_toml(text_, &document);
    if (!error) return true;
    if (!repair_each_statement()) return false;
    // What is left are clashes between statements, which only a whole parse finds, one at a time.
    for (std::size_t parsed = 0; (error = parse_toml(text_, &document));) {
      parsed += text_.size();
      if (!repair_clash(*error) || parsed > max_file_bytes || report_.full()) return false;
    }
    for (std::vector<Node>& block : document.blocks) {
      for (Node& node : block) {
        if (placeholders_.contains(node.span.begin)) node.kind = Node::Kind::broken;
      }
    }
    return true;
  }

 private:
  [[nodiscard]] Place at(std::size_t offset) const {
    const auto begin = static_cast<std::uint32_t>(offset);
    return {&file_, {begin, begin + 1}};
  }

  bool is_text() {
    if (const std::optional<ForeignFile> foreign = identify_foreign(text_)) {
      report_.file_error(file_.name(), "this is " + std::string(foreign->what) + ", not TOML",
                         std::string(foreign->hint));
      return false;
    }
    if (const std::size_t zero = text_.find('\0'); zero != std::string::npos) {
      report_.error(at(zero), "this is not a text file", "it holds a zero byte");
      return false;
    }
    const std::size_t valid = valid_utf8_length(text_);
    if (valid == text_.size()) return true;
    report_.error(at(valid), "the file's encoding is neither UTF-8 nor UTF-16", "save it as UTF-8");
    return false;
  }

  bool within_limits() {
    if (scan_.runaway_key) {
      report_.error(at(*scan_.runaway_key), "this key is over the limit of 16 dots");
      return false;
    }
    if (scan_.runaway_bracket) {
      report_.error(at(*scan_.runaway_bracket),
                    "this is over the limit of 16 levels of nested brackets");
      return false;
    }
    if (std::max(scan_.values, scan_.statements.size()) <= max_file_values) return true;
    report_.error(
        at(0), "this file is over the limit of " + spell_count(max_file_values) + " TOML values");
    return false;
  }

  void blank_out(std::uint32_t begin, std::uint32_t end) {
    std::replace_if(&text_[begin], &text_[end], [](char c) { return c != '\n'; }, ' ');
  }

  [[nodiscard]] std::optional<TomlError> parse_alone(const Statement& statement) const {
    const Span span = statement.span;
    return parse_toml(std::string_view(text_).substr(span.begin, span.end + 1 - span.begin),
                      nullptr);
  }

  bool repair_each_statement() {
    bool repaired = true;
    for (const Statement& statement : scan_.statements) {
      const std::optional<TomlError> error = parse_alone(statement);
      if (!error) continue;
      if (const std::optional<SyntaxCause> cause = likely_cause(text_, statement)) {
        report_.error({&file_, cause->span}, cause->message, cause->hint);
      } else {
        report_.error(at(std::min(statement.span.begin + error->offset, statement.span.end)),
                      "this is not valid TOML: " + error->message);
      }
      if (report_.full()) return false;
      repaired = put_placeholder(statement) && repaired;
    }
    return repaired;
  }

  /// Puts a 0 in the place of a bad value, so that its key is not missed.
  bool put_placeholder(const Statement& statement) {
    if (statement.equals == 0) return false;
    std::uint32_t value = statement.equals + 1;
    if (text_[value] == '\n') {
      // Room is made by moving the = onto a space before it.
      if (text_[--value - 1] != ' ') return false;
      text_[value - 1] = '=';
    }
    // An open brace, or an open string of many lines, may have swallowed other statements.
    const std::string_view lost = std::string_view(text_).substr(value, statement.span.end - value);
    if (lost.find('=', lost.find('\n')) != std::string_view::npos) return false;
    blank_out(value, statement.span.end);
    text_[value] = '0';
    placeholders_.insert(value);
    return !parse_alone(statement);
  }

  bool repair_clash(const TomlError& error) {
    const auto statement =
        std::find_if(scan_.statements.begin(), scan_.statements.end(),
                     [&](const Statement& each) { return each.span.end >= error.offset; });
    if (statement == scan_.statements.end()) {
      report_.error(at(error.offset), "this is not valid TOML: " + error.message);
      return false;
    }
    if (statement->equals == 0) {
      report_clashing_header(*statement, error);
      return false;
    }
    const std::uint32_t begin = statement->span.begin;
    const std::string_view key = trim(file_.text({begin, statement->equals}));
    // A second name is the start of another table, and all that follows it is misplaced.
    const bool starts_table = key == "name" || key == "number" || key == "part";
    report_.error({&file_, {begin, begin + static_cast<std::uint32_t>(key.size())}},
                  "duplicate key " + in_quotes(key),
                  starts_table ? "is a [[header]] missing above?" : "this table has it already");
    blank_out(begin, statement->span.end);
    return !starts_table;
  }

  void report_clashing_header(const Statement& statement, const TomlError& error) {
    // After a header, the parser has read on to the next line before it finds the clash.
    report_.error({&file_, statement.span}, "this is not valid TOML: " + error.message,
                  "a table that comes more than once needs [[double brackets]] every time");
  }

  const SourceFile& file_;
  Report& report_;
  std::string text_;
  Scan scan_;
  std::set<std::uint32_t> placeholders_;
};

}  // namespace

bool read_document(const SourceFile& file, Document& document, Report& report) {
  return DocumentReader(file, report).read(document);
}

}  // namespace anima::detail
