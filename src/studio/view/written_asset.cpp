#include "studio/view/written_asset.hpp"

#include <set>

#include "asset/edit/toml_path.hpp"

namespace anima::studio {
namespace {

using detail::Node;
using detail::Origin;

/// Names each place by its keys and indices, between slashes.
struct Survey {
  void visit(Origin value, const std::string& place) {
    const Node& node = *value.node;
    if (marks.contains(node.span.begin)) unsaved.push_back(place);
    if (node.kind == Node::Kind::table) {
      const detail::Span span = value.extent().span;
      lines.push_back({place, value.file->line_at(span.begin), value.file->line_at(span.end - 1)});
    }
    for (const Node& item : node.items()) {
      if (item.size == 0 && item.kind != Node::Kind::table && marks.empty()) continue;
      const auto at = static_cast<std::size_t>(&item - node.items().data());
      const std::string step =
          node.kind == Node::Kind::list ? std::to_string(at) : std::string(item.key());
      visit({value.file, &item}, (place + '/').append(step));
    }
  }

  std::set<std::uint32_t> marks{};
  Json lines = Json::array();
  Json unsaved = Json::array();
};

}  // namespace

Json json_of(const Node& node) {
  if (node.kind == Node::Kind::number) return exports::number_json(node.number(), 9);
  if (node.kind == Node::Kind::boolean) return node.number() != 0;
  if (node.kind == Node::Kind::list) {
    Json::array_t list;
    list.reserve(node.size);
    for (const Node& item : node.items()) list.push_back(json_of(item));
    return list;
  }
  if (node.kind != Node::Kind::table) return node.text();
  Json table = Json::object();
  for (const Node& item : node.items()) table[item.key()] = json_of(item);
  return table;
}

Json written_asset(std::string_view kind, Origin table, Json path, const UnsavedMarks& marks) {
  if (!table) return nullptr;
  Survey survey;
  if (const auto file = marks.find(table.file->name()); file != marks.end()) {
    survey.marks.insert(file->second.begin(), file->second.end());
  }
  survey.visit(table, "");
  Json made{{"kind", kind},
            {"name", detail::name_in(table)},
            {"file", table.file->name()},
            {"builtin", table.file->builtin()}};
  made["path"] = std::move(path);
  made["value"] = json_of(*table.node);
  made["lines"] = std::move(survey.lines);
  made["unsaved"] = std::move(survey.unsaved);
  return made;
}

}  // namespace anima::studio
