#include <algorithm>
#include <array>
#include <numbers>
#include <optional>
#include <span>
#include <utility>

#include "asset/diagnostics/limits.hpp"
#include "asset/diagnostics/report.hpp"
#include "asset/diagnostics/syntax_cause.hpp"
#include "asset/expression/expression.hpp"
#include "asset/toml/statements.hpp"
#include "core/evaluator.hpp"
#include "core/text.hpp"
#include "figure/model/machine_def.hpp"

namespace anima::detail {
namespace {

struct Symbol {
  std::string_view text;
  Operation operation;
};

constexpr std::array comparisons{
    Symbol{"<=", Operation::less_equal}, Symbol{">=", Operation::greater_equal},
    Symbol{"==", Operation::equal},      Symbol{"!=", Operation::unequal},
    Symbol{"<", Operation::less},        Symbol{">", Operation::greater}};
constexpr std::array sums{Symbol{"+", Operation::add}, Symbol{"-", Operation::subtract}};
constexpr std::array signs{Symbol{"+", Operation::add}, Symbol{"-", Operation::negate},
                           Symbol{"!", Operation::logical_not}};
constexpr std::array products{Symbol{"*", Operation::multiply}, Symbol{"/", Operation::divide}};

struct Function {
  std::string_view name;
  Operation operation;
  int arguments;
};

constexpr std::array functions{
    Function{"min", Operation::min, 2},     Function{"max", Operation::max, 2},
    Function{"clamp", Operation::clamp, 3}, Function{"mix", Operation::mix, 3},
    Function{"abs", Operation::abs, 1},     Function{"sqrt", Operation::sqrt, 1},
    Function{"floor", Operation::floor, 1}, Function{"round", Operation::round, 1},
    Function{"mod", Operation::mod, 2},     Function{"sin", Operation::sin, 1},
    Function{"cos", Operation::cos, 1},     Function{"rand", Operation::rand, 1}};

/// What people bring from other languages, and what to write here.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> foreign{{
    {"°", "angles are degrees already: leave out the degree sign"},
    {"−", "use a plain hyphen for minus"},
    {"–", "use a plain hyphen for minus"},
    {"×", "multiply with *"},
    {"%", "a remainder is mod(a, b), and a share runs from 0 to 1"},
    {"&", "\"and\" is written &&"},
    {"and", "\"and\" is written &&"},
    {"|", "\"or\" is written ||"},
    {"or", "\"or\" is written ||"},
    {"=", "compare with =="},
    {"*", "a power is written a^b"},
    {")", "it has no opening bracket"},
}};

/// Recursive descent. After the first error the text counts as ended, so every rule returns.
class Parser {
 public:
  Parser(std::string_view text, Scope scope) : text_(text), scope_(scope) {}

  std::optional<ExpressionError> parse(std::vector<Program::Step>& steps) {
    choice();
    if (!rest().empty()) unexpected("an operator");
    steps = std::move(steps_);
    return std::move(error_);
  }

 private:
  std::string_view rest() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    return error_ ? std::string_view() : text_.substr(at_);
  }

  bool take(std::string_view symbol) {
    if (!rest().starts_with(symbol)) return false;
    at_ += symbol.size();
    return true;
  }

  std::optional<Operation> take(std::span<const Symbol> symbols) {
    for (const Symbol& symbol : symbols) {
      if (take(symbol.text)) return symbol.operation;
    }
    return std::nullopt;
  }

  void expect(std::string_view symbol) {
    if (!take(symbol)) unexpected(in_quotes(symbol));
  }

  void fail(std::size_t begin, std::size_t size, std::string message, std::string hint = {}) {
    if (!error_) error_ = ExpressionError{begin, size, std::move(message), std::move(hint)};
  }

  void unexpected(const std::string& wanted) {
    const std::string_view next = rest();
    if (next.empty()) return fail(at_, 1, "expected " + wanted + " at the end");
    if (at_ > 0 && has_decimal_comma(text_.substr(at_ - 1, 3))) {
      return fail(at_, 1, "a number cannot have a decimal comma", "write a point");
    }
    std::size_t size = 1;
    while (size < next.size() && continues_character(next[size])) ++size;
    std::string hint;
    if (is_letter(next.front()) || next.front() == '(')
      hint = "write * to multiply; there are no units";
    for (const auto& [symbol, advice] : foreign) {
      if (next.starts_with(symbol) && (symbol != ")" || depth_ == 0)) hint = advice;
    }
    fail(at_, size, "expected " + wanted + ", not " + in_quotes(next.substr(0, size)), hint);
  }

  void emit(Operation operation, double operand = 0) {
    steps_.push_back(make_step(operation, operand));
  }

  void nested(void (Parser::*rule)()) {
    if (depth_ == max_expression_nesting) {
      return fail(at_ - 1, 1,
                  "the expression is over the limit of " + std::to_string(max_expression_nesting) +
                      " levels of nesting");
    }
    ++depth_;
    (this->*rule)();
    --depth_;
  }

  void choice() {
    disjunction();
    if (!take("?")) return;
    nested(&Parser::choice);
    expect(":");
    nested(&Parser::choice);
    emit(Operation::choose);
  }

  void disjunction() {
    conjunction();
    while (take("||")) {
      conjunction();
      emit(Operation::logical_or);
    }
  }

  void conjunction() {
    comparison();
    while (take("&&")) {
      comparison();
      emit(Operation::logical_and);
    }
  }

  void comparison() {
    sum();
    const std::optional<Operation> operation = take(comparisons);
    if (!operation) return;
    sum();
    emit(*operation);
    if (take(comparisons)) {
      fail(at_ - 1, 1, "comparisons cannot be chained", "write a < b && b < c");
    }
  }

  void sum() {
    product();
    while (const std::optional<Operation> operation = take(sums)) {
      product();
      emit(*operation);
    }
  }

  void product() {
    signed_power();
    while (const std::optional<Operation> operation = take(products)) {
      signed_power();
      emit(*operation);
    }
  }

  void signed_power() {
    std::vector<Operation> prefixes;
    while (const std::optional<Operation> prefix = take(signs)) {
      const bool cancels =
          *prefix == Operation::negate && !prefixes.empty() && prefixes.back() == *prefix;
      if (cancels) {
        prefixes.pop_back();
      } else if (*prefix != Operation::add) {
        prefixes.push_back(*prefix);
      }
    }
    atom();
    if (take("^")) {
      nested(&Parser::signed_power);
      emit(Operation::power);
    }
    for (; !prefixes.empty(); prefixes.pop_back()) emit(prefixes.back());
  }

  void atom() {
    std::string_view next = rest();
    if (take("(")) {
      nested(&Parser::choice);
      expect(")");
    } else if (const std::optional<double> number = take_number(next)) {
      at_ = text_.size() - next.size();
      emit(Operation::constant, *number);
    } else if (!next.empty() && is_letter(next.front())) {
      word();
    } else {
      unexpected("a number");
    }
  }

  void word() {
    const std::size_t begin = at_;
    while (at_ < text_.size() &&
           (is_letter(text_[at_]) || is_digit(text_[at_]) || text_[at_] == '_')) {
      ++at_;
    }
    const std::string name = to_lower(text_.substr(begin, at_ - begin));
    const auto unless = [&](bool known, const char* where) {
      if (!known) fail(begin, name.size(), in_quotes(name) + " is known only " + where);
    };
    const auto knob = std::find(knob_names.begin(), knob_names.end(), name);
    const auto function = std::find_if(functions.begin(), functions.end(),
                                       [&](const Function& each) { return each.name == name; });
    const auto input = std::ranges::find(scope_.inputs, name, &InputDef::name);
    if (input != scope_.inputs.end()) {
      emit(Operation::variable, static_cast<double>(input - scope_.inputs.begin()));
    } else if (name == "pi") {
      emit(Operation::constant, std::numbers::pi);
    } else if (scope_.machine && (name == "true" || name == "false")) {
      emit(Operation::constant, name == "true" ? 1 : 0);
    } else if (name == "i" || name == "n") {
      unless(scope_.copies, "in the numbers of a part with \"repeat\"");
      emit(Operation::variable, name == "i" ? Variables::i_index : Variables::n_index);
    } else if (knob != knob_names.end()) {
      unless(scope_.knobs, "in a family's parts");
      emit(Operation::variable, static_cast<double>(knob - knob_names.begin()));
    } else if (function != functions.end()) {
      unless(scope_.rand || name != "rand", "in a figure's parts");
      call(*function, begin);
    } else {
      fail(begin, name.size(),
           (scope_.machine ? "unknown input " : "unknown name ") + in_quotes(name), suggest(name));
    }
  }

  [[nodiscard]] std::string suggest(std::string_view name) const {
    if (name == "not") return "\"not\" is written !";
    if (name == "pow") return "a power is written a^b";
    if (name == "tan") return "write sin(a) / cos(a)";
    if (name == "ceil") return "write -floor(-a)";
    if (name == "sign") return "write (a > 0) - (a < 0)";
    if (name == "asin" || name == "acos") return "there are no inverse sines or cosines";
    std::vector<std::string_view> known;
    known.reserve(scope_.inputs.size() + 32);
    for (const InputDef& input : scope_.inputs) known.emplace_back(input.name);
    if (scope_.machine && text_.substr(at_, 1) != "(") {
      return known.empty() ? "list it in \"inputs\"" : suggest_one_of(name, known);
    }
    known.emplace_back("pi");
    if (scope_.knobs) known.insert(known.end(), knob_names.begin(), knob_names.end());
    if (scope_.copies) known.emplace_back("i");
    if (scope_.copies) known.emplace_back("n");
    for (const Function& function : functions) {
      if (scope_.rand || function.operation != Operation::rand) known.push_back(function.name);
    }
    return suggest_one_of(name, known);
  }

  void call(const Function& function, std::size_t begin) {
    const bool takes_more =
        function.operation == Operation::min || function.operation == Operation::max;
    expect("(");
    int given = 0;
    for (bool more = !rest().starts_with(')'); more; more = take(",")) {
      // Two values already wait on the stack, so they are folded before a third comes.
      if (takes_more && given >= 2) emit(function.operation);
      nested(&Parser::choice);
      ++given;
    }
    expect(")");
    emit(function.operation);
    if (given == function.arguments || (takes_more && given > function.arguments)) return;
    const bool comma =
        given > function.arguments && has_decimal_comma(text_.substr(begin, at_ - begin));
    fail(begin, at_ - begin,
         std::string(function.name) + "() takes " + std::to_string(function.arguments) +
             (function.arguments == 1 ? " number" : " numbers") + ", not " + std::to_string(given),
         comma ? "a decimal comma parts two numbers: write a point" : "");
  }

  std::string_view text_;
  Scope scope_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::vector<Program::Step> steps_;
  std::optional<ExpressionError> error_;
};

}  // namespace

std::variant<Expression, ExpressionError> Expression::parse(std::string_view text, Scope scope) {
  Expression expression;
  std::optional<ExpressionError> error = Parser(text, scope).parse(expression.program_.steps);
  if (error) return std::move(*error);
  return expression;
}

bool is_expression_name(std::string_view name) {
  constexpr std::array<std::string_view, 5> plain{"pi", "i", "n", "true", "false"};
  return std::ranges::find(plain, name) != plain.end() ||
         std::ranges::find(knob_names, name) != knob_names.end() ||
         std::ranges::find(functions, name, &Function::name) != functions.end();
}

}  // namespace anima::detail
