#include "asset/edit/toml_editor.hpp"

#include <algorithm>
#include <utility>

namespace anima::detail {
namespace {

bool has_braces(Origin table) { return table.place().text().starts_with('{'); }

/// One past the last value among a table's own keys, dotted ones included, or `least`.
std::uint32_t end_of_values(const Node& table, const SourceFile& file, std::uint32_t least) {
  for (const Node& entry : table.items()) {
    if (is_inline_value({&file, &entry})) {
      least = std::max(least, entry.span.end);
    } else if (!entry.has_header) {
      least = end_of_values(entry, file, least);
    }
  }
  return least;
}

/// The break that ends the line at `line_end`, or for the last line the one before it.
std::string_view line_break_at(std::string_view text, std::size_t line_end) {
  const std::size_t at = line_end < text.size() ? line_end : text.find_last_of("\r\n");
  if (at == std::string_view::npos) return "\n";
  const bool pair = text.substr(at, 2) == "\r\n" || (at > 0 && text.substr(at - 1, 2) == "\r\n");
  return pair ? "\r\n" : text.substr(at, 1);
}

/// A key as it is compared: folded, and without its quotes.
std::string folded_key(std::string_view key) {
  const bool quoted = key.size() >= 2 && (key.front() == '"' || key.front() == '\'');
  return fold_word(quoted ? key.substr(1, key.size() - 2) : key);
}

}  // namespace

bool is_inline_value(Origin value) {
  if (!value || value.node->has_header) return false;
  return value.node->kind != Node::Kind::table || has_braces(value);
}

bool takes_keys(Origin table) {
  if (!table || table.node->kind != Node::Kind::table) return false;
  return table.node->has_header || has_braces(table);
}

std::uint32_t end_of_keys(Origin table) {
  const std::uint32_t end = end_of_values(*table.node, *table.file, table.node->span.end);
  return table.file->line_around(end - 1).end;
}

bool TomlEditor::replace(Origin value, std::string toml) {
  if (!is_inline_value(value)) return false;
  replaced_[value.node] = std::move(toml);
  return true;
}

bool TomlEditor::set(Origin table, std::string_view key, std::string toml) {
  const std::string folded = folded_key(key);
  if (const Origin value = table[folded]) return replace(value, std::move(toml));
  if (!takes_keys(table)) return false;
  std::vector<NewKey>& keys = added_[table.node];
  const auto same = [&](const NewKey& other) { return folded_key(other.key) == folded; };
  if (const auto earlier = std::ranges::find_if(keys, same); earlier != keys.end()) {
    earlier->toml = std::move(toml);
  } else {
    keys.push_back({std::string(key), std::move(toml)});
  }
  return true;
}

std::string TomlEditor::text() const {
  std::vector<Splice> splices;
  splices.reserve(replaced_.size() + added_.size());
  for (const auto& [node, toml] : replaced_) splices.push_back({node->span, toml});
  for (const auto& [node, keys] : added_) splices.push_back(insertion({&file_, node}, keys));
  std::ranges::sort(splices, {}, [](const Splice& splice) { return splice.span.begin; });

  std::string text;
  std::uint32_t copied = 0;
  for (const Splice& splice : splices) {
    if (splice.span.begin < copied) continue;
    text.append(file_.text({copied, splice.span.begin})).append(splice.text);
    copied = splice.span.end;
  }
  return text.append(file_.text(), copied);
}

TomlEditor::Splice TomlEditor::insertion(Origin table, const std::vector<NewKey>& keys) const {
  const std::span<const Node> entries = table.node->items();
  std::uint32_t at = 0;
  std::string separator = ", ";
  if (table.node->has_header) {
    at = end_of_keys(table);
    const bool has_keys = !entries.empty() && entries.front().span.begin < at;
    const std::string_view line =
        file_.text(file_.line_around((has_keys ? entries.front() : *table.node).span.begin));
    separator = line_break_at(file_.text(), at);
    separator += line.substr(0, line.find_first_not_of(" \t"));
  } else {
    at = end_of_values(*table.node, file_, table.node->span.begin + 1);
  }
  std::string text;
  for (const NewKey& each : keys) text += separator + each.key + " = " + each.toml;
  if (!table.node->has_header && entries.empty()) {
    text.erase(0, 1);
    if (file_.text()[at] == '}') text += ' ';
  }
  return {{at, at}, std::move(text)};
}

}  // namespace anima::detail
