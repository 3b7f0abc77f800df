#include "asset/edit/toml_layout.hpp"

#include <algorithm>

#include "asset/edit/toml_editor.hpp"
#include "core/text.hpp"
#include "library/schema/key.hpp"

namespace anima::detail {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view white_space = " \t\r\n";

Splice insertion(std::uint32_t at, std::string text) { return {{at, at}, std::move(text)}; }

std::uint32_t skip(const SourceFile& file, std::uint32_t at, std::string_view characters) {
  const std::string& text = file.text();
  return static_cast<std::uint32_t>(std::min(text.find_first_not_of(characters, at), text.size()));
}

std::uint32_t skip_back(const SourceFile& file, std::uint32_t at, std::string_view characters) {
  while (at > 0 && characters.find(file.text()[at - 1]) != characters.npos) --at;
  return at;
}

std::uint32_t line_start(const SourceFile& file, std::uint32_t at) {
  return file.line_around(at).begin;
}

/// Of the line on which something that ends at `end` ends.
std::uint32_t line_end(const SourceFile& file, std::uint32_t end) {
  return file.line_around(end - 1).end;
}

std::uint32_t past_line_break(const SourceFile& file, std::uint32_t end) {
  const std::string_view rest = std::string_view(file.text()).substr(end);
  return end + (rest.starts_with("\r\n") ? 2 : (rest.empty() ? 0 : 1));
}

std::string indent_at(const SourceFile& file, std::uint32_t at) {
  const std::uint32_t start = line_start(file, at);
  return std::string(file.text({start, skip(file, start, blanks)}));
}

std::uint32_t past_comma(const SourceFile& file, std::uint32_t end) {
  const std::uint32_t next = skip(file, end, blanks);
  return file.text()[next] == ',' ? next + 1 : end;
}

/// Whether nothing but a comma and a comment share its lines.
bool stands_alone(const SourceFile& file, Span span) {
  const std::string_view rest =
      trim(file.text({past_comma(file, span.end), line_end(file, span.end)}));
  return skip_back(file, span.begin, blanks) == line_start(file, span.begin) &&
         (rest.empty() || rest.starts_with('#'));
}

bool holds_header(const Node& node) {
  return node.has_header || std::ranges::any_of(node.items(), holds_header);
}

/// A comment at the very top is taken to be about the file.
std::uint32_t start_of_section(Origin table) {
  const std::uint32_t start = start_of_comments(*table.file, table.node->span.begin);
  return start > 0 ? start : line_start(*table.file, table.node->span.begin);
}

/// Other tables may stand between a table and those under it, so each has a span of its own.
void add_sections(Origin value, std::vector<Span>& spans) {
  if (value.node->has_header && value.node->kind == Node::Kind::table) {
    spans.push_back({start_of_section(value), end_of_keys(value)});
  }
  for (const Node& item : value.node->items()) {
    if (holds_header(item)) add_sections({value.file, &item}, spans);
  }
}

/// A shape's own keys stand right after `shape`, a stroke's after `gradient`, and keys that the
/// format lacks stand last.
std::size_t rank_of(const schema::Table* table, std::string_view key) {
  if (table == nullptr) return 0;
  const std::size_t count = table->keys.size();
  const auto row_of = [&](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(table->keys, name, &schema::Key::name) -
                                    table->keys.begin());
  };
  const std::size_t row = row_of(key);
  if (row == count) return row_of("shape") * count + 1;
  const bool strokes = row >= row_of("stroke") && row <= row_of("trim_offset");
  return strokes ? row_of("gradient") * count + row : row * count;
}

/// The entry that a key of that rank goes after, if any.
Origin predecessor(Origin table, const schema::Table* keys, std::size_t rank) {
  Origin found;
  for (const Node& entry : table.node->items()) {
    if (!holds_header(entry) && rank_of(keys, entry.key()) <= rank) found = {table.file, &entry};
  }
  return found;
}

Splice insertion_in_braces(Origin table, Origin after, const std::string& statement) {
  const Span span = table.node->span;
  if (after) return insertion(after.extent().span.end, ", " + statement);
  if (table.node->size == 0) return {span, "{ " + statement + " }"};
  return insertion(span.begin + 1, ' ' + statement + ',');
}

/// An entry begins at its key, or at the first of its dotted keys.
Span span_of_item(Origin item) {
  if (item.node->folded_key == nullptr) return item.node->span;
  const SourceFile& file = *item.file;
  std::uint32_t begin = item.node->key_span.begin;
  if (file.text()[skip_back(file, begin, blanks) - 1] == '.') {
    const auto separator = static_cast<std::uint32_t>(file.text().find_last_of(",{\n", begin));
    begin = skip(file, separator + 1, blanks);
  }
  return {begin, item.node->span.end};
}

}  // namespace

// A line of a long string may begin with # too, but the string's last line has its closing quotes.
std::uint32_t start_of_comments(const SourceFile& file, std::uint32_t offset) {
  std::uint32_t start = line_start(file, offset);
  while (start > 0) {
    const Span above = file.line_around(start - 1);
    const std::string_view line = trim(file.text(above));
    const auto has = [&](std::string_view quotes) { return line.find(quotes) != line.npos; };
    if (!line.starts_with('#') || has(R"(""")") || has("'''")) break;
    start = above.begin;
  }
  return start;
}

std::string section_text(Origin table) {
  std::vector<Span> spans;
  add_sections(table, spans);
  std::ranges::sort(spans, {}, &Span::begin);
  std::string text;
  for (const Span span : spans) text.append(text.empty() ? "" : "\n\n") += table.file->text(span);
  return text;
}

ListElement element_text(Origin element) {
  const SourceFile& file = *element.file;
  const Span span = element.node->span;
  ListElement made{std::string(file.text(span))};
  if (!stands_alone(file, span)) return made;
  made.comments_above =
      file.text({start_of_comments(file, span.begin), line_start(file, span.begin)});
  made.comment_after = file.text({past_comma(file, span.end), line_end(file, span.end)});
  return made;
}

Splice key_insertion(const Trail& trail, const TomlValue& entry) {
  const Origin table = trail.origins.back();
  const SourceFile& file = *table.file;
  const bool is_root = trail.origins.size() == 1;
  // A table that is made of dotted keys gets one more, in the table that holds those.
  std::string key = toml_key(entry.key);
  std::size_t level = trail.origins.size() - 1;
  for (; level > 0 && !takes_keys(trail.origins[level]); --level) {
    const Node* node = trail.origins[level].node;
    if (node != trail.origins[level - 1].node) key.insert(0, toml_key(node->key()) + '.');
  }
  const Origin holder = trail.origins[level];
  const Origin after = predecessor(table, trail.table, rank_of(trail.table, fold_word(entry.key)));
  if (level > 0 && !holder.node->has_header) {
    return insertion_in_braces(holder, after, key + " = " + inline_toml(entry));
  }

  if (gets_headers(entry.key, entry)) {
    const std::string header = (is_root ? "" : trail.header + '.') + toml_key(entry.key);
    std::string text;
    for (const TomlValue& item : entry.items) text.append("\n\n") += section_toml(header, item);
    if (!is_root) return insertion(line_end(file, table.extent().span.end), text);
    const std::uint32_t end =
        skip_back(file, static_cast<std::uint32_t>(file.text().size()), white_space);
    return end > 0 ? insertion(line_end(file, end), text) : insertion(0, text.substr(2) + '\n');
  }
  if (!after && level == 0) return insertion(0, statement_toml(key, entry) + '\n');
  const Span anchor =
      after ? Span{after.node->key_span.begin, after.extent().span.end} : holder.node->span;
  const std::string indent = indent_at(file, anchor.begin);
  return insertion(line_end(file, anchor.end), '\n' + indent + statement_toml(key, entry, indent));
}

Splice section_insertion(Origin list, std::size_t index, const std::string& text) {
  const std::vector<Origin> tables = list.list();
  if (index == 0) return insertion(start_of_section(tables.front()), text + "\n\n");
  return insertion(line_end(*list.file, tables[index - 1].extent().span.end), "\n\n" + text);
}

Splice element_insertion(Origin list, bool enclosed, std::size_t index,
                         const ListElement& element) {
  const SourceFile& file = *list.file;
  const Span span = list.node->span;
  const std::vector<Origin> elements = list.list();
  const bool one_line = file.line_at(span.begin) == file.line_at(span.end - 1);
  const bool lone = list.node->kind != Node::Kind::list;
  if (lone || elements.empty() || (one_line && !enclosed)) {
    // There can be no comment in it, so it is laid out afresh.
    std::vector<std::string> texts;
    texts.reserve(elements.size() + 1);
    for (const Origin each : elements) texts.emplace_back(each.place().text());
    texts.insert(texts.begin() + static_cast<std::ptrdiff_t>(index), element.toml);
    if (!lone && !one_line) return insertion(span.begin + 1, element.toml);
    const std::size_t column = span.begin - line_start(file, span.begin);
    return {span, list_toml(texts, column, indent_at(file, span.begin))};
  }

  const Span beside = elements[index > 0 ? index - 1 : 0].node->span;
  const std::string indent = indent_at(file, beside.begin);
  if (stands_alone(file, beside)) {
    const std::string line =
        element.comments_above + indent + element.toml + ',' + element.comment_after;
    if (index == 0) return insertion(start_of_comments(file, beside.begin), line + '\n');
    const Span rest{beside.end, line_end(file, beside.end)};
    const bool has_comma = past_comma(file, beside.end) > beside.end;
    if (has_comma || index == elements.size()) {
      return {rest, (has_comma ? "" : ",") + std::string(file.text(rest)) + '\n' + line};
    }
  }
  if (index == 0) return insertion(beside.begin, element.toml + ", ");
  const Span line = file.line_around(beside.end - 1);
  const bool fits = line.end - line.begin + element.toml.size() + 2 <= toml_line_width;
  return insertion(beside.end, (fits || one_line ? ", " : ",\n" + indent) + element.toml);
}

void add_line_removals(Origin value, std::vector<Splice>& splices) {
  const SourceFile& file = *value.file;
  if (is_inline_value(value)) {
    splices.push_back({{line_start(file, value.node->key_span.begin),
                        past_line_break(file, line_end(file, value.node->span.end))}});
    return;
  }
  if (!value.node->has_header) {
    for (const Node& item : value.node->items()) add_line_removals({&file, &item}, splices);
    return;
  }
  std::vector<Span> spans;
  add_sections(value, spans);
  for (const Span span : spans) {
    // The blank lines above a table go with it, or for the file's first table those below.
    const std::uint32_t before = skip_back(file, span.begin, white_space);
    const std::uint32_t next = skip(file, span.end, white_space);
    splices.push_back({before > 0 ? Span{line_end(file, before), span.end}
                                  : Span{0, std::max(skip_back(file, next, blanks), span.end)}});
  }
}

Splice item_removal(Origin item) {
  const SourceFile& file = *item.file;
  const Span span = span_of_item(item);
  if (stands_alone(file, span)) {
    return {{start_of_comments(file, span.begin), past_line_break(file, line_end(file, span.end))}};
  }
  const std::uint32_t before = skip_back(file, span.begin, blanks);
  const std::uint32_t comma = past_comma(file, span.end);
  const std::uint32_t next = skip(file, comma, blanks);
  if (comma > span.end) {
    return {next == line_end(file, span.end) ? Span{before, next} : Span{span.begin, next}};
  }
  const char opener = file.text()[before - 1];
  if (opener == ',') return {{before - 1, span.end}};
  return {opener == '[' || opener == '{' ? Span{before, next} : span};
}

}  // namespace anima::detail
