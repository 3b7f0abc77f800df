#include "studio/edit/draft.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "studio/preview/drawing.hpp"
#include "studio/preview/excerpt.hpp"

namespace anima::studio {
namespace {

std::string toml_of(double number) { return exports::decimal(number, 5); }
std::string toml_of(Color color) { return '"' + css_color(color) + '"'; }

std::string present_toml(const Field& field) {
  const auto* color = std::get_if<Color>(&field.value);
  return color != nullptr ? toml_of(*color) : toml_of(std::get<double>(field.value));
}

Result<std::string> wanted_toml(const Field& field, const Edit& edit) {
  const auto* old = std::get_if<Color>(&field.value);
  const auto* color = std::get_if<Color>(&edit.value);
  if (old != nullptr && color != nullptr)
    return toml_of(Color{color->r, color->g, color->b, old->a});
  const auto* number = std::get_if<double>(&edit.value);
  // Past this a whole number is no longer TOML.
  constexpr double largest = 1e15;
  if (old == nullptr && number != nullptr && std::abs(*number) < largest) return toml_of(*number);
  return Error(field.label +
               (old != nullptr ? " takes a colour" : " takes a number of ordinary size"));
}

/// Where a key that was left out goes, and what comes before its value. It follows the table's
/// last key, with the same indentation and line ending.
std::pair<std::uint32_t, std::string> opening_for(const Field& field) {
  const detail::Origin table = field.table;
  const std::string key = field.label + " = ";
  if (!table.node->has_header) {
    std::uint32_t end = table.node->span.begin + 1;
    for (const detail::Node& entry : table.node->items()) {
      end = std::max(end, detail::Origin{table.file, &entry}.extent().span.end);
    }
    return {end, (table.node->items().empty() ? " " : ", ") + key};
  }
  const std::string& text = table.file->text();
  const std::uint32_t end = end_of_keys(table);
  const std::size_t line_break = std::min(text.find('\n', end), text.rfind('\n'));
  const bool crlf =
      line_break != std::string::npos && line_break > 0 && text[line_break - 1] == '\r';

  const auto entries = table.node->items();
  const bool has_keys = !entries.empty() && !entries.front().has_header;
  const std::uint32_t model = has_keys ? entries.front().key_span.begin : table.node->span.begin;
  const std::string_view line = table.file->text(table.file->line_around(model));
  const std::string indent{line.substr(0, line.find_first_not_of(" \t"))};
  return {end, (crlf ? "\r\n" : "\n") + indent + key};
}

}  // namespace

Result<void> Draft::set(const Field& field, const Edit& edit) {
  const Result<std::string> value = wanted_toml(field, edit);
  if (!value) return value.error();
  auto splice = std::ranges::find(splices_, field.id, [](const Splice& s) { return s.edit.field; });
  if (splice == splices_.end()) splice = open_splice(field);
  splice->value = *value;
  splice->edit = edit;
  if (splice->value == splice->original) splices_.erase(splice);
  return {};
}

std::string Draft::text() const {
  std::string text;
  std::size_t copied = 0;
  for (const Splice& splice : splices_) {
    text.append(base_, copied, splice.span.begin - copied).append(splice.lead).append(splice.value);
    copied = splice.span.end;
  }
  return text.append(base_, copied);
}

std::vector<Edit> Draft::edits() const {
  std::vector<Edit> edits;
  edits.reserve(splices_.size());
  for (const Splice& splice : splices_) edits.push_back(splice.edit);
  return edits;
}

std::vector<Draft::Splice>::iterator Draft::open_splice(const Field& field) {
  Splice splice;
  splice.original = present_toml(field);
  if (field.written) {
    const detail::Span span = field.written.node->span;
    splice.span = {in_base(span.begin), in_base(span.begin) + span.end - span.begin};
  } else {
    const auto [offset, lead] = opening_for(field);
    splice.span = {in_base(offset), in_base(offset)};
    splice.lead = lead;
  }
  const auto place = std::ranges::upper_bound(splices_, splice.span.begin, {},
                                              [](const Splice& s) { return s.span.begin; });
  return splices_.insert(place, std::move(splice));
}

std::uint32_t Draft::in_base(std::uint32_t offset) const {
  std::int64_t grown = 0;
  for (const Splice& splice : splices_) {
    if (splice.span.begin + grown >= offset) break;
    grown +=
        std::ssize(splice.lead) + std::ssize(splice.value) - (splice.span.end - splice.span.begin);
  }
  return static_cast<std::uint32_t>(offset - grown);
}

}  // namespace anima::studio
