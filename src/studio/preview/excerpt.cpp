#include "studio/preview/excerpt.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace anima::studio {
namespace {

using detail::Node;
using detail::Origin;

std::string one_line(Origin value);

std::string assignment(const detail::SourceFile& file, const Node& entry) {
  return std::string(file.text(entry.key_span)) + " = " + one_line({&file, &entry});
}

std::string one_line(Origin value) {
  const bool table = value.node->kind == Node::Kind::table;
  if (!table && value.node->kind != Node::Kind::list) return std::string(value.place().text());
  std::string items;
  for (const Node& item : value.node->items()) {
    if (!items.empty()) items += ", ";
    items += table ? assignment(*value.file, item) : one_line({value.file, &item});
  }
  return table ? "{ " + items + " }" : "[" + items + "]";
}

/// Back over the comment lines that stand directly above `offset`.
std::uint32_t start_of_comments(const detail::SourceFile& file, std::uint32_t offset) {
  std::uint32_t start = file.line_around(offset).begin;
  while (start > 0) {
    const detail::Span above = file.line_around(start - 1);
    if (!detail::trim(file.text(above)).starts_with('#')) break;
    start = above.begin;
  }
  return start;
}

/// Gathers tables header by header, since others may stand between a table and its parts.
struct Excerpt {
  void add(std::string_view kind, Origin table) {
    if (!table || !added.insert(table.node).second) return;
    if (table.node->has_header) return add_written(table);
    text += (text.empty() ? "[[" : "\n[[") + std::string(kind) + "]]\n";
    for (const Node& entry : table.node->items()) text += assignment(*table.file, entry) + '\n';
  }

  void add_written(Origin table) {
    const std::uint32_t start = start_of_comments(*table.file, table.node->span.begin);
    if (!text.empty()) text += '\n';
    text.append(table.file->text({start, end_of_keys(table)})) += '\n';
    for (const Node& entry : table.node->items()) {
      if (!entry.has_header) continue;
      for (const Origin under : Origin{table.file, &entry}.list()) {
        if (entry.key() != "member" || under.node == member) add_written(under);
      }
    }
  }

  /// The one member of its family to keep.
  const Node* member = nullptr;
  std::set<const Node*> added{};
  std::string text{};
};

}  // namespace

std::uint32_t end_of_keys(Origin table) {
  std::uint32_t end = table.node->span.end;
  for (const Node& entry : table.node->items()) {
    if (!entry.has_header) end = std::max(end, Origin{table.file, &entry}.extent().span.end);
  }
  return table.file->line_around(end - 1).end;
}

std::string excerpt(const detail::SourceMap& sources, const detail::FigureDef& figure) {
  const Origin own = sources.origin(figure);
  if (!own) return {};
  Excerpt made{.member = own.node};
  const detail::Family* family = sources.family(figure);
  made.add(family != nullptr ? "family" : "figure", family != nullptr ? family->origin : own);
  const auto add_needed = [&](std::string_view kind, const auto& definition) {
    const Origin table = definition ? sources.origin(*definition) : Origin{};
    if (table && (!table.file->builtin() || table.file == own.file)) made.add(kind, table);
  };
  for (const auto& clip : figure.clips) add_needed("clip", clip);
  add_needed("voice", figure.voice);
  add_needed("haptic", figure.haptic);
  add_needed("burst", figure.burst);
  std::erase(made.text, '\r');
  return std::move(made.text);
}

}  // namespace anima::studio
