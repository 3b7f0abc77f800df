#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "asset/diagnostics/limits.hpp"
#include "asset/diagnostics/syntax_cause.hpp"
#include "asset/table/table.hpp"
#include "core/evaluator.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

using Kind = Node::Kind;

std::string describe(const Node& node) {
  switch (node.kind) {
    case Kind::table:
      return "a table";
    case Kind::list:
      return node.size == 0 ? "an empty list" : "a list of " + spell_count(node.size);
    case Kind::text:
      return "the text " + in_quotes(node.text());
    case Kind::number:
      return "the number " + spell_number(node.number());
    case Kind::boolean:
      return node.number() != 0 ? "true" : "false";
    default:
      return "a date or a time of day";
  }
}

/// The place of some bytes of a string, or of all of it if escapes have moved them.
Place place_inside(Origin string, std::size_t begin, std::size_t size) {
  Place place = string.place();
  const std::string_view text = string.node->text();
  if (place.text().size() != text.size() + 2) return place;
  place.span.begin += static_cast<std::uint32_t>(1 + begin);
  place.span.end = place.span.begin + static_cast<std::uint32_t>(size);
  return place;
}

}  // namespace

Origin Field::origin() const { return {table_->origin().file, node_}; }

Report& Field::report() const { return table_->report(); }

std::string Field::subject() const {
  return (role_.empty() ? "" : std::string(role_) + " in ") + in_quotes(key_) + " of " +
         table_->subject();
}

void Field::fault(const std::string& problem, std::string hint) const {
  report().error(origin().place(), subject() + ' ' + problem, std::move(hint));
}

void Field::fault(const Error& error) const {
  const std::string& message = error.message();
  const std::size_t split = std::min(message.rfind("; did you mean"), message.size());
  report().error(origin().place(), message.substr(0, split),
                 message.substr(std::min(split + 2, message.size())));
}

void Field::mismatch(std::string_view wanted, std::string hint) const {
  if (*this) fault("must be " + std::string(wanted) + ", not " + describe(*node_), std::move(hint));
}

std::optional<std::string_view> Field::text() const {
  if (is(Kind::text)) return node_->text();
  mismatch("text in quotes");
  return std::nullopt;
}

std::string Field::name() const {
  const std::optional<std::string_view> name = text();
  if (!name) return {};
  if (trim(*name).empty()) {
    fault("is empty");
  } else if (name->size() > max_name_bytes) {
    fault("is over the limit of " + spell_count(max_name_bytes) + " bytes a name");
  } else if (std::any_of(name->begin(), name->end(), is_control)) {
    fault("cannot hold a control character");
  } else {
    return std::string(*name);
  }
  return {};
}

std::string Field::prose() const {
  const std::string_view prose = text().value_or("");
  if (prose.size() <= max_prose_bytes) return std::string(prose);
  fault("is over the limit of " + spell_count(max_prose_bytes) + " bytes");
  return {};
}

std::optional<std::size_t> Field::word() const {
  const std::span<const std::string_view> choices = declared_->words;
  if (!is(Kind::text)) {
    if (*this) mismatch(spell_choices(choices));
    return std::nullopt;
  }
  const std::string word = fold_word(node_->text());
  const auto found = std::find(choices.begin(), choices.end(), word);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  report().error(origin().place(),
                 "unknown " + std::string(role_.empty() ? key_ : role_) + ' ' +
                     in_quotes(node_->text()) + " in " + table_->subject(),
                 report().full() ? "" : suggest_one_of(word, choices));
  return std::nullopt;
}

bool Field::flag() const {
  if (!*this) return false;
  if (is(Kind::boolean)) return node_->number() != 0;
  const std::string word = fold_word(node_->text());
  if (word != "true" && word != "false") mismatch("true or false");
  return word == "true";
}

std::optional<Expression> Field::expression(Scope scope) const {
  if (!is(Kind::text)) {
    mismatch("a number");
    return std::nullopt;
  }
  if (report().flooded()) return std::nullopt;
  std::variant<Expression, ExpressionError> parsed = Expression::parse(node_->text(), scope);
  if (const ExpressionError* error = std::get_if<ExpressionError>(&parsed)) {
    report().error(place_inside(origin(), error->begin, error->size),
                   "in " + subject() + ": " + error->message, error->hint);
    return std::nullopt;
  }
  return std::get<Expression>(std::move(parsed));
}

std::optional<double> Field::in_range(double value, const Allowed& allowed) const {
  const std::optional<double> admitted = admit(allowed, value);
  if (!admitted) fault(objection(allowed, value));
  return admitted;
}

std::optional<double> Field::number(const Allowed& allowed) const {
  if (is(Kind::number)) return in_range(node_->number(), allowed);
  const std::optional<Expression> sum = expression({});
  return sum ? in_range(sum->evaluate({}), allowed) : std::nullopt;
}

void Field::read(float& target, const Allowed& allowed) const {
  target = static_cast<float>(number(allowed).value_or(target));
}

Number Field::formula(Scope scope) const {
  return formula(declared_->allowed, declared_->fallback, scope);
}

Number Field::formula(const Allowed& allowed, double fallback, Scope scope) const {
  if (!is(Kind::text)) return {number(allowed).value_or(fallback)};
  std::optional<Expression> sum = expression(scope);
  if (!sum) return {fallback};
  if (sum->is_constant()) return {in_range(sum->evaluate({}), allowed).value_or(fallback)};
  return {fallback, std::make_unique<const Number::Formula>(
                        Number::Formula{std::move(*sum), allowed, origin(), key_})};
}

Program Field::program(Scope scope) const {
  const auto constant = [](std::optional<double> value) {
    return value ? Program{{make_step(Operation::constant, static_cast<float>(*value))}}
                 : Program{};
  };
  if (is(Kind::boolean)) return constant(node_->number());
  if (!is(Kind::text)) return constant(number());
  const std::optional<Expression> parsed = expression(scope);
  if (!parsed) return {};
  if (parsed->is_constant()) return constant(in_range(parsed->evaluate({}), declared_->allowed));

  Program program = parsed->program();
  if (program.steps.size() > max_program_steps || stack_depth(program) > max_program_depth) {
    fault("is over the limit of " + spell_count(max_program_steps) + " steps, or of " +
          spell_count(max_program_depth) + " values that wait for an operator");
    return {};
  }
  for (Program::Step& step : program.steps) {
    if (std::abs(step.operand) > std::numeric_limits<float>::max()) {
      fault("holds a number that is too large");
      return {};
    }
    // Inputs are floats, and `speed == 0.1` must be able to hold.
    step.operand = static_cast<float>(step.operand);
  }
  return program;
}

bool Field::counts(std::size_t least, std::size_t most, std::string_view plural) const {
  if (!is(Kind::list) || (node_->size >= least && node_->size <= most)) return true;
  fault(node_->size == 0 ? "is empty"
                         : "is over the limit of " + spell_count(most) + ' ' + std::string(plural));
  return false;
}

std::vector<Field> Field::some_items(std::size_t most, std::string_view plural) const {
  return counts(1, most, plural) ? items() : std::vector<Field>();
}

std::vector<Field> Field::tables(std::size_t most, std::string_view plural) const {
  return counts(0, most, plural) ? tables() : std::vector<Field>();
}

std::vector<Field> Field::some_tables(std::size_t most, std::string_view plural) const {
  return counts(1, most, plural) ? tables() : std::vector<Field>();
}

std::vector<Field> Field::items() const {
  if (!*this) return {};
  if (!is(Kind::list)) return {*this};
  std::vector<Field> fields;
  fields.reserve(node_->size);
  for (const Node& item : node_->items())
    fields.emplace_back(*table_, &item, key_, declared_, role_);
  return fields;
}

std::vector<Field> Field::tuple(std::size_t least, std::size_t most, std::string_view form) const {
  if (is(Kind::list) && node_->size >= least && node_->size <= most) return items();
  if (*this) mismatch(form, node_->size > most ? comma_hint() : "");
  return {};
}

std::vector<Field> Field::rows(std::string_view form) const {
  if (is(Kind::list) && node_->size > 0 && node_->items().front().kind == Kind::list) {
    return as("an entry").items();
  }
  if (*this) fault("must be a list of one or more lists", "write [" + std::string(form) + ", ...]");
  return {};
}

std::vector<Field> Field::tables() const {
  std::vector<Field> fields = items();
  std::erase_if(fields, [](const Field& field) {
    if (!field.is(Kind::table)) field.mismatch("a table");
    return !field.is(Kind::table);
  });
  return fields;
}

std::optional<Field> Field::table() const {
  const std::vector<Field> fields = tables();
  if (fields.size() > 1) fields[1].fault("can be given only once");
  return fields.empty() ? std::nullopt : std::optional(fields.front());
}

std::string Field::comma_hint() const {
  if (!has_decimal_comma(origin().place().text())) return {};
  return "a decimal comma parts two numbers: write a point";
}

}  // namespace anima::detail
