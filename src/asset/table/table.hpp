#pragma once

// Reading a table's values by the keys that library/schema declares. Whatever is wrong goes to the
// report and a default stands in, so a reader carries on to the next fault without testing each
// step.

#include <anima/core/result.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "asset/diagnostics/report.hpp"
#include "asset/expression/number.hpp"
#include "asset/toml/node.hpp"
#include "library/schema/key.hpp"

namespace anima::detail {

class Table;

/// The name of another asset or of a part; empty if there is none.
struct Reference {
  std::string name;
  /// Empty for a default.
  Origin origin;
};

/// A value in a table, which must outlive it. It tests false if it is absent or did not parse.
class Field {
 public:
  /// `declared` is null for a key that is the user's own.
  Field(const Table& table, const Node* node, std::string_view key,
        const schema::Key* declared = nullptr, std::string_view role = {})
      : table_(&table), node_(node), key_(key), declared_(declared), role_(role) {}

  explicit operator bool() const { return node_ != nullptr && node_->kind != Node::Kind::broken; }
  [[nodiscard]] bool is(Node::Kind kind) const { return node_ != nullptr && node_->kind == kind; }
  [[nodiscard]] Origin origin() const;
  [[nodiscard]] Report& report() const;
  [[nodiscard]] std::string_view key() const { return key_; }
  /// `"radius" of part "wing"`, or with a role, `a time in "keys" of ...`.
  [[nodiscard]] std::string subject() const;
  [[nodiscard]] Field as(std::string_view role) const {
    return {*table_, node_, key_, declared_, role};
  }

  /// Reports "SUBJECT `problem`".
  void fault(const std::string& problem, std::string hint = {}) const;
  /// Reports a message from another parser, whose suggestion becomes the hint.
  void fault(const Error& error) const;
  /// Reports "SUBJECT must be `wanted`, not WHAT IT IS".
  void mismatch(std::string_view wanted, std::string hint = {}) const;

  [[nodiscard]] std::optional<std::string_view> text() const;
  /// Empty if it is absent or bad.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Reference reference() const { return {name(), origin()}; }
  [[nodiscard]] std::string prose() const;
  /// Which of its key's words it is.
  [[nodiscard]] std::optional<std::size_t> word() const;
  [[nodiscard]] bool flag() const;

  // With no `allowed`, these take the range and the default of its key.
  [[nodiscard]] std::optional<double> number() const { return number(declared_->allowed); }
  [[nodiscard]] std::optional<double> number(const Allowed& allowed) const;
  /// Leaves `target` as it is unless there is a good number.
  void read(float& target, const Allowed& allowed) const;
  [[nodiscard]] Number formula(Scope scope) const;
  [[nodiscard]] Number formula(const Allowed& allowed, double fallback, Scope scope) const;
  /// A machine's expression, a number or a flag. It has no steps if it is absent or bad.
  [[nodiscard]] Program program(Scope scope) const;

  /// A list's elements; anything else counts as a list of one.
  [[nodiscard]] std::vector<Field> items() const;
  /// The same, where there must be from one to `most` of them, which a message calls `plural`.
  [[nodiscard]] std::vector<Field> some_items(std::size_t most, std::string_view plural) const;
  /// The elements of a list of `least` to `most`, which is written like `form`; or none.
  [[nodiscard]] std::vector<Field> tuple(std::size_t least, std::size_t most,
                                         std::string_view form) const;
  /// The elements of a list of one or more such tuples.
  [[nodiscard]] std::vector<Field> rows(std::string_view form) const;
  /// Those of `items` that are tables; the others are faults.
  [[nodiscard]] std::vector<Field> tables() const;
  /// The same, where there may be up to `most`, and where there must be at least one too.
  [[nodiscard]] std::vector<Field> tables(std::size_t most, std::string_view plural) const;
  [[nodiscard]] std::vector<Field> some_tables(std::size_t most, std::string_view plural) const;
  /// The same, where there is room for only one.
  [[nodiscard]] std::optional<Field> table() const;

  /// A hint, if a decimal comma may have split a number of this list in two.
  [[nodiscard]] std::string comma_hint() const;

 private:
  /// False, with a fault, unless it is absent or has from `least` to `most` items.
  [[nodiscard]] bool counts(std::size_t least, std::size_t most, std::string_view plural) const;
  [[nodiscard]] std::optional<Expression> expression(Scope scope) const;
  [[nodiscard]] std::optional<double> in_range(double value, const Allowed& allowed) const;

  const Table* table_;
  const Node* node_;
  std::string_view key_;
  const schema::Key* declared_;
  std::string_view role_;
};

/// A key is known once it has been declared and asked for, and `finish` reports the rest: so none
/// is ignored silently.
class Table {
 public:
  /// `subject` is what messages call it: "a part".
  Table(Origin origin, Report& report, const schema::Table& declared, std::string subject);
  Table(const Field& field, const schema::Table& declared, std::string subject);
  /// For a table whose keys are the user's own.
  explicit Table(const Field& field);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  /// `key` must be a literal, or live as long as the document.
  [[nodiscard]] Field operator[](std::string_view key);
  /// For a key that the schema does not always require.
  [[nodiscard]] Field required(std::string_view key);
  /// Reads its name, and from then on messages call it by that: `part "wing"`.
  [[nodiscard]] std::string take_name();
  /// Declares the keys of its shape too.
  void declare(std::span<const schema::Key> keys) { shape_keys_ = keys; }
  /// A key that it lacks is read from that table instead.
  void inherit(Origin other) { inherited_ = other; }
  /// Whether it has a key that has not been asked for.
  [[nodiscard]] bool has_unread_keys() const;
  [[nodiscard]] std::span<const schema::Key> declared() const { return declared_.keys; }
  [[nodiscard]] bool was_asked_for(std::string_view key) const;
  /// Every value, for a table whose keys are the user's own.
  [[nodiscard]] std::vector<Field> entries() const;
  /// An unknown key that is among `keys` gets `hint`, and no guess at a slip.
  void explain(std::span<const std::string_view> keys, std::string hint);
  /// These keys are not reported, though they are not read.
  void excuse(std::span<const std::string_view> keys);

  /// Reports unknown and missing keys.
  void finish();

  /// Reports "SUBJECT `problem`" at its name or its header.
  void fault(const std::string& problem, std::string hint = {}) const;

  [[nodiscard]] Origin origin() const { return origin_; }
  [[nodiscard]] Report& report() const { return *report_; }
  [[nodiscard]] const std::string& subject() const { return subject_; }

 private:
  void report_repeat(const Node& entry) const;
  void report_unknown(const Node& entry);

  Origin origin_;
  Origin inherited_;
  Report* report_;
  schema::Table declared_;
  std::span<const schema::Key> shape_keys_;
  std::string subject_;
  std::vector<std::string_view> known_;
  std::vector<std::string_view> missing_;
  std::span<const std::string_view> explained_;
  std::string explanation_;
};

/// For a table, or a list of them, that this build loads but cannot run.
void warn_of_missing_feature(const Field& field, std::string_view feature);

/// Where a message about a whole table points: its name, or else its header.
[[nodiscard]] Place name_place(Origin table);

}  // namespace anima::detail
