#include "studio/preview/excerpt.hpp"

#include <algorithm>
#include <set>

#include "asset/edit/toml_editor.hpp"
#include "asset/edit/toml_layout.hpp"
#include "core/text.hpp"
#include "shape/text/font_def.hpp"

namespace anima::studio {
namespace {

using detail::Node;
using detail::Origin;

std::string key_of(Origin entry) {
  if (entry.node->has_header || !is_inline_value(entry)) {
    const std::string_view key = entry.node->key();
    const auto bare = [](char c) { return c == '_' || (c >= 'a' && c <= 'z'); };
    if (std::ranges::all_of(key, bare)) return std::string(key);
  }
  return std::string(entry.file->text(entry.node->key_span));
}

/// Gathers tables header by header, since others may stand between a table and its parts.
class Excerpt {
 public:
  /// `member` is the one member of its family to keep.
  explicit Excerpt(const Node* member) : member_(member) {}

  void add(const std::string& kind, Origin table) {
    if (table && added_.insert(table.node).second) add_table(kind, table, true);
  }

  std::string text;

 private:
  /// Assets of one kind may come from several files, so each gets double brackets.
  void add_table(const std::string& path, Origin table, bool in_list) {
    if (!text.empty()) text += '\n';
    const std::string header = in_list ? "[[" + path + "]]" : '[' + path + ']';
    const detail::SourceFile& file = *table.file;
    const detail::Span span = table.node->span;
    const Origin members = table["member"];
    // A list of members in brackets is left out of its table, to be cut down to the one.
    const Origin cut = path == "family" && is_inline_value(members) ? members : Origin{};
    if (table.node->has_header) {
      text.append(file.text({detail::start_of_comments(file, span.begin), span.begin})) += header;
      const std::uint32_t end = end_of_keys(table);
      text += file.text({span.end, cut ? cut.node->key_span.begin : end});
      if (cut) text += file.text({cut.node->span.end, end});
      text += '\n';
    } else {
      text += header + '\n';
      add_keys("", table, cut);
    }
    add_tables_under(path, table, cut);
  }

  void add_keys(const std::string& prefix, Origin table, Origin cut) {
    for (const Node& node : table.node->items()) {
      const Origin entry{table.file, &node};
      if (node.has_header || &node == cut.node) continue;
      if (is_inline_value(entry)) {
        text.append(prefix + key_of(entry) + " = ").append(entry.place().text()) += '\n';
      } else {
        add_keys(prefix + key_of(entry) + '.', entry, {});
      }
    }
  }

  void add_tables_under(const std::string& path, Origin table, Origin cut) {
    for (const Node& node : table.node->items()) {
      const Origin entry{table.file, &node};
      if (is_inline_value(entry) && &node != cut.node) continue;
      const std::string inner = path + '.' + key_of(entry);
      if (!node.has_header && &node != cut.node) {
        add_tables_under(inner, entry, {});
        continue;
      }
      for (const Origin under : entry.list()) {
        if (inner == "family.member" && under.node != member_) continue;
        add_table(inner, under, node.kind == Node::Kind::list);
      }
    }
  }

  const Node* member_;
  std::set<const Node*> added_;
};

std::string with_plain_line_breaks(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

}  // namespace

std::string excerpt(const detail::SourceMap& sources, const detail::FigureDef& figure) {
  const Origin own = sources.origin(figure);
  if (!own) return {};
  Excerpt made{own.node};
  const detail::Family* family = sources.family(figure);
  made.add(family != nullptr ? "family" : "figure", family != nullptr ? family->origin : own);
  std::string packed;
  const auto add_needed = [&](const std::string& kind, const auto& definition) {
    if (!definition) return;
    const Origin table = sources.origin(*definition);
    if (!table) {
      packed += (packed.empty() ? "" : ", ") + kind + ' ' + detail::in_quotes(definition->name);
    } else if (!table.file->builtin() || table.file == own.file) {
      made.add(kind, table);
    }
  };
  for (const auto& clip : figure.clips) add_needed("clip", clip);
  add_needed("voice", figure.voice);
  add_needed("haptic", figure.haptic);
  add_needed("burst", figure.burst);
  add_needed("machine", figure.machine);
  for (const auto& font : sources.fonts(figure)) add_needed("font", font);
  if (!packed.empty())
    made.text.insert(0, "# Load it with the pack that holds " + packed + ".\n\n");
  return with_plain_line_breaks(made.text);
}

}  // namespace anima::studio
