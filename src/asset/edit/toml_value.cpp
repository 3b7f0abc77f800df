#include "asset/edit/toml_value.hpp"

#include <algorithm>

#include "asset/toml/statements.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

using Kind = TomlValue::Kind;

std::vector<std::string> spelled_items(const TomlValue& value) {
  std::vector<std::string> spelled;
  spelled.reserve(value.items.size());
  for (const TomlValue& item : value.items) {
    std::string& text = spelled.emplace_back();
    if (value.kind == Kind::table) text = toml_key(item.key) + " = ";
    text += inline_toml(item);
  }
  return spelled;
}

std::string with_commas(std::string open, const std::vector<std::string>& items,
                        std::string_view close) {
  for (const std::string& item : items) open.append(&item == items.data() ? "" : ", ") += item;
  return open.append(close);
}

}  // namespace

std::string toml_string(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      quoted += {'\\', c};
    } else if (c == '\n') {
      quoted += "\\n";
    } else if (is_control(c)) {
      quoted.append("\\u00") += {hex[c / 16], hex[c % 16]};
    } else {
      quoted += c;
    }
  }
  return quoted += '"';
}

std::string toml_key(std::string_view key) {
  const auto bare = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; };
  return !key.empty() && std::ranges::all_of(key, bare) ? std::string(key) : toml_string(key);
}

std::string inline_toml(const TomlValue& value) {
  if (value.kind == Kind::plain) return value.toml;
  if (value.kind == Kind::list) return with_commas("[", spelled_items(value), "]");
  return value.items.empty() ? "{}" : with_commas("{ ", spelled_items(value), " }");
}

std::string list_toml(const std::vector<std::string>& elements, std::size_t column,
                      std::string_view indent) {
  std::string text = with_commas("[", elements, "]");
  const bool tables = elements.size() > 1 && elements.front().starts_with('{');
  if (elements.size() < 2 || (!tables && column + text.size() <= toml_line_width)) return text;
  text = "[";
  std::size_t width = toml_line_width;
  for (const std::string& element : elements) {
    if (tables || width + element.size() + 2 > toml_line_width) {
      text.append("\n").append(indent) += ' ';
      width = indent.size() + 1;
    }
    text.append(" ").append(element) += ',';
    width += element.size() + 2;
  }
  return text.append("\n").append(indent) += ']';
}

std::string statement_toml(std::string_view spelled_key, const TomlValue& value,
                           std::string_view indent) {
  const std::string start = std::string(spelled_key) + " = ";
  if (value.kind != Kind::list) return start + inline_toml(value);
  return start + list_toml(spelled_items(value), indent.size() + start.size(), indent);
}

bool gets_headers(std::string_view key, const TomlValue& value) {
  return value.holds_tables() && key != "states" && key != "transitions" && key != "partial";
}

std::string section_toml(const std::string& header, const TomlValue& table) {
  std::string text = "[[" + header + "]]";
  std::string inner;
  for (const TomlValue& entry : table.items) {
    if (!gets_headers(entry.key, entry)) {
      text.append("\n") += statement_toml(toml_key(entry.key), entry);
      continue;
    }
    for (const TomlValue& item : entry.items) {
      inner.append("\n\n") += section_toml(header + '.' + toml_key(entry.key), item);
    }
  }
  return text + inner;
}

bool says(const Node& written, const TomlValue& value) {
  if (written.kind == Node::Kind::number) return parse_number(value.toml) == written.number();
  if (written.kind == Node::Kind::text) return value.toml == toml_string(written.text());
  if (written.kind == Node::Kind::boolean) {
    return value.toml == (written.number() != 0 ? "true" : "false");
  }
  const bool table = written.kind == Node::Kind::table;
  if (value.kind != (table ? Kind::table : Kind::list)) return false;
  return std::ranges::equal(written.items(), value.items, [&](const Node& a, const TomlValue& b) {
    return (!table || a.key() == fold_word(b.key)) && says(a, b);
  });
}

}  // namespace anima::detail
