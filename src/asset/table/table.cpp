#include "asset/table/table.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/text.hpp"

namespace anima::detail {
namespace {

bool has(std::span<const std::string_view> words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace

Table::Table(Origin origin, Report& report, const schema::Table& declared, std::string subject)
    : origin_(origin), report_(&report), declared_(declared), subject_(std::move(subject)) {
  known_.reserve(declared.keys.size() + 4);
}

Table::Table(const Field& field, const schema::Table& declared, std::string subject)
    : Table(field.origin(), field.report(), declared, std::move(subject)) {}

Table::Table(const Field& field) : Table(field, {}, field.subject()) {}

Field Table::operator[](std::string_view key) {
  const schema::Key* declared = declared_.find(key);
  if (declared == nullptr) declared = schema::Table{{}, shape_keys_}.find(key);
  if (declared == nullptr) return {*this, nullptr, key};
  known_.push_back(key);
  const Node* node = origin_[key].node;
  if (node == nullptr && inherited_) node = inherited_[key].node;
  if (node == nullptr && declared->presence == schema::Presence::required) missing_.push_back(key);
  return {*this, node, key, declared};
}

Field Table::required(std::string_view key) {
  if (!origin_[key]) missing_.push_back(key);
  return (*this)[key];
}

bool Table::was_asked_for(std::string_view key) const { return has(known_, key); }

bool Table::has_unread_keys() const {
  return !std::ranges::all_of(origin_.node->items(),
                              [&](const Node& entry) { return was_asked_for(entry.key()); });
}

std::string Table::take_name() {
  std::string name = (*this)["name"].name();
  if (!name.empty()) subject_ = std::string(declared_.noun) + ' ' + in_quotes(name);
  return name;
}

std::vector<Field> Table::entries() const {
  std::vector<Field> fields;
  std::unordered_set<std::string_view> seen;
  for (const Node& entry : origin_.node->items()) {
    if (seen.insert(entry.key()).second) {
      fields.emplace_back(*this, &entry, entry.key());
    } else {
      report_repeat(entry);
    }
  }
  return fields;
}

void Table::explain(std::span<const std::string_view> keys, std::string hint) {
  explained_ = keys;
  explanation_ = std::move(hint);
}

void Table::excuse(std::span<const std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (!has(known_, key)) known_.push_back(key);
  }
}

void Table::finish() {
  for (const Node& entry : origin_.node->items()) {
    if (!has(known_, entry.key())) {
      report_unknown(entry);
    } else if (!report_->full() && origin_[entry.key()].node != &entry) {
      report_repeat(entry);
    }
  }
  for (const std::string_view key : missing_) fault("needs " + in_quotes(key));
}

void Table::fault(const std::string& problem, std::string hint) const {
  report_->error(name_place(origin_), subject_ + ' ' + problem, std::move(hint));
}

void Table::report_repeat(const Node& entry) const {
  report_->error({origin_.file, entry.key_span}, "duplicate key " + in_quotes(entry.key()),
                 "letter case does not tell keys apart");
}

void Table::report_unknown(const Node& entry) {
  std::string hint;
  if (has(explained_, entry.key())) {
    hint = explanation_;
  } else if (!report_->full()) {
    // A slip for a key that is needed is one fault, not two.
    std::erase(missing_, likely_meant(entry.key(), known_));
    hint = suggest_one_of(entry.key(), known_);
  }
  report_->error({origin_.file, entry.key_span},
                 "unknown key " + in_quotes(entry.key()) + " in " + subject_, hint);
}

void warn_of_missing_feature(const Field& field, std::string_view feature) {
  if (field.origin().file->builtin()) return;
  field.report().warning(name_place(field.origin().at(0)),
                         "this does nothing: ANIMA_WITHOUT left the feature " + in_quotes(feature) +
                             " out of this build");
}

Place name_place(Origin table) { return (table["name"] ? table["name"] : table).place(); }

}  // namespace anima::detail
