#include "asset/edit/toml_text.hpp"

#include <algorithm>

#include "asset/edit/toml_editor.hpp"
#include "core/text.hpp"
#include "library/schema/key.hpp"

namespace anima::detail {
namespace {

using Kind = TomlValue::Kind;

Error not_there(const TomlPath& path) {
  return Error("there is no " + describe(path) + " any more");
}

bool is_key(const TomlStep& step) { return step.kind == TomlStep::Kind::key; }

std::string with_line_breaks(std::string_view text, std::string_view line_break) {
  std::string made;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) == "\r\n") continue;
    made += text[i] == '\n' ? line_break : text.substr(i, 1);
  }
  return made;
}

void add_replacements(Origin written, const TomlValue& value, std::vector<Splice>& splices) {
  const Node& node = *written.node;
  if (says(node, value)) return;
  if (node.kind != Node::Kind::list || value.kind != Kind::list ||
      node.size != value.items.size()) {
    return splices.push_back({node.span, inline_toml(value)});
  }
  for (std::size_t i = 0; i < node.size; ++i) {
    add_replacements({written.file, &node.items()[i]}, value.items[i], splices);
  }
}

/// Whether taking out the trail's target would leave `key = []` or `key = {}` with no use.
bool empties_its_key(const Trail& trail) {
  const Node& holder = *trail.origins[trail.origins.size() - 2].node;
  if (&holder == trail.target.node || holder.size != 1 || trail.key == nullptr) return false;
  if (holder.key() != trail.key->name) return false;
  return trail.key->type == schema::Type::map || trail.key->type == schema::Type::tables;
}

std::size_t index_in(Origin list, Origin element) {
  return list.node == element.node
             ? 0
             : static_cast<std::size_t>(element.node - list.node->items().data());
}

}  // namespace

Trail TomlText::trail(const TomlPath& path) {
  if (!parsed_) parsed_ = std::make_shared<const ParsedToml>(text_);
  return {parsed_->file().text().size() == text_.size() ? parsed_->root() : Origin{}, path};
}

void TomlText::splice(std::vector<Splice> splices) {
  if (splices.empty()) return;
  const std::size_t first = text_.find_first_of("\r\n");
  const bool pair = first != std::string::npos && text_.compare(first, 2, "\r\n") == 0;
  const std::string line_break =
      first == std::string::npos ? "\n" : text_.substr(first, pair ? 2 : 1);
  std::ranges::sort(splices, {}, [](const Splice& each) { return each.span.begin; });
  std::string made;
  std::size_t copied = 0;
  for (const Splice& each : splices) {
    if (each.span.begin > copied) made.append(text_, copied, each.span.begin - copied);
    made += with_line_breaks(each.text, line_break);
    copied = std::max<std::size_t>(copied, each.span.end);
  }
  text_ = std::move(made.append(text_, copied));
  parsed_.reset();
}

Result<void> TomlText::set(const TomlPath& path, const TomlValue& value) {
  if (path.empty()) return Error("a whole file cannot be set");
  const Trail found = trail(path);
  const Origin old = found.target;
  if (!old) return add(path, found, value);
  if (says(*old.node, value)) return {};
  if (!is_inline_value(old)) {
    if (!is_key(path.back())) return Error(describe(path) + " is a table; set its keys one by one");
    const Result<void> erased = erase({path});
    return erased ? set(path, value) : erased;
  }
  if (old.node->kind == Node::Kind::list && value.kind == Kind::list) {
    return set_list(path, old, value);
  }
  splice({{old.node->span, inline_toml(value)}});
  return {};
}

Result<void> TomlText::add(const TomlPath& path, const Trail& found, const TomlValue& value) {
  const Origin table = found.origins.back();
  const auto missing = path.begin() + std::ssize(found.origins) - 1;
  if (!table || table.node->kind != Node::Kind::table ||
      !std::all_of(missing, path.end(), is_key)) {
    return not_there(path);
  }
  TomlValue entry = value;
  for (auto step = path.end() - 1; step != missing; --step) {
    entry.key = step->text;
    entry = TomlValue{.kind = Kind::table, .items = {entry}};
  }
  entry.key = missing->text;
  splice({key_insertion(found, entry)});
  return {};
}

Result<void> TomlText::set_list(const TomlPath& path, Origin list, const TomlValue& value) {
  const std::span<const Node> old = list.node->items();
  // The elements that agree at the end stay. The others pair up, and the rest come or go.
  std::size_t old_end = old.size();
  std::size_t new_end = value.items.size();
  while (old_end > 0 && new_end > 0 && says(old[old_end - 1], value.items[new_end - 1])) {
    --old_end;
    --new_end;
  }
  const std::size_t paired = std::min(old_end, new_end);
  std::vector<Splice> splices;
  for (std::size_t i = 0; i < paired; ++i) {
    add_replacements({list.file, &old[i]}, value.items[i], splices);
  }
  splice(std::move(splices));
  for (std::size_t i = paired; i < new_end; ++i) {
    if (Result<void> done = insert(path, value.items[i], i); !done) return done;
  }
  std::vector<TomlPath> extra;
  for (std::size_t i = paired; i < old_end; ++i) extra.push_back(path / static_cast<int>(i));
  return erase(extra);
}

void TomlText::double_brackets(const TomlPath& path) {
  const Origin table = find(path);
  if (!table || !table.node->has_header || table.node->kind != Node::Kind::table) return;
  splice({{table.node->span, '[' + std::string(table.place().text()) + ']'}});
}

Result<void> TomlText::insert(const TomlPath& list, const TomlValue& value,
                              std::optional<std::size_t> index) {
  if (list.empty() || !is_key(list.back())) {
    const Origin inner = list.empty() ? Origin{} : find(list);
    if (!inner || inner.node->kind != Node::Kind::list) return not_there(list);
  } else {
    double_brackets(list);
  }
  const Trail found = trail(list);
  if (!found.target) return set(list, {.kind = Kind::list, .items = {value}});
  const std::size_t size = found.target.list().size();
  const std::size_t place = std::min(index.value_or(size), size);
  if (is_inline_value(found.target)) {
    splice({element_insertion(found.target, found.enclosed, place, {inline_toml(value)})});
  } else if (found.target.node->has_header && value.kind == Kind::table) {
    splice({section_insertion(found.target, place, section_toml(found.header, value))});
  } else {
    return Error(describe(list) + " is not written as a list that can take this");
  }
  return {};
}

Result<void> TomlText::erase(const std::vector<TomlPath>& paths) {
  // From the end of the text to its start, so that each index is still right in its turn.
  std::vector<std::pair<std::uint32_t, TomlPath>> doomed;
  for (const TomlPath& path : paths) {
    const Trail found = trail(path);
    if (found.target && !path.empty()) {
      TomlPath& kept = doomed.emplace_back(found.target.node->span.begin, path).second;
      for (TomlStep& step : kept) step.count = -1;
    } else if (path.empty() ||
               !std::all_of(path.begin() + std::ssize(found.origins) - 1, path.end(), is_key)) {
      return not_there(path);
    }
  }
  std::ranges::sort(doomed, std::greater{}, [](const auto& each) { return each.first; });
  const auto again = std::ranges::unique(doomed, {}, [](const auto& each) { return each.first; });
  doomed.erase(again.begin(), again.end());

  // Whole lines go together, so that removing many tables does not parse the text many times.
  std::vector<Splice> lines;
  for (auto& [begin, path] : doomed) {
    Trail found = trail(path);
    if (!found.target) continue;
    if (found.enclosed) {
      splice(std::exchange(lines, {}));
      found = trail(path);
    }
    if (is_inline_value(found.origins[path.size() - 1]) && path.size() > 1 &&
        empties_its_key(found)) {
      found = trail(above(path));
    }
    const Origin target = found.target;
    const bool lone = found.origins[found.origins.size() - 2].node == target.node;
    if (lone && target.node->kind != Node::Kind::table) {
      lines.push_back({target.node->span, "[]"});
    } else if (!found.enclosed) {
      add_line_removals(target, lines);
    } else if (is_inline_value(target)) {
      splice({item_removal(target)});
    } else {
      std::vector<TomlPath> dotted;
      for (const Node& item : target.node->items())
        dotted.push_back(path / std::string(item.key()));
      if (Result<void> done = erase(dotted); !done) return done;
    }
  }
  splice(std::move(lines));
  return {};
}

Result<void> TomlText::copy(const TomlPath& list, std::size_t from, std::size_t to) {
  double_brackets(list);
  const Trail found = trail(list);
  const Origin element = found.target.at(static_cast<int>(from));
  if (element.node->has_header) {
    splice({section_insertion(found.target, to, section_text(element))});
  } else if (is_inline_value(element)) {
    splice({element_insertion(found.target, found.enclosed, to, element_text(element))});
  } else {
    return Error(describe(list) + " is made of dotted keys, and cannot be copied");
  }
  return {};
}

Result<void> TomlText::duplicate(const TomlPath& element) {
  const Origin source = find(element);
  if (!source || element.size() < 2 || is_key(element.back())) return not_there(element);
  const std::size_t index = index_in(find(above(element)), source);
  return copy(above(element), index, index + 1);
}

Result<void> TomlText::move(const TomlPath& element, std::size_t index) {
  const Origin source = find(element);
  if (!source || element.size() < 2 || is_key(element.back())) return not_there(element);
  const TomlPath list = above(element);
  const std::size_t from = index_in(find(list), source);
  const std::size_t to = std::min(index, find(list).list().size() - 1);
  if (from == to) return {};
  const Result<void> copied = copy(list, from, to > from ? to + 1 : to);
  return copied ? erase({list / static_cast<int>(to > from ? from : from + 1)}) : copied;
}

void TomlText::append(const std::string& tables) {
  const ParsedToml added{tables};
  for (const Node& kind : added.root() ? added.root().node->items() : std::span<const Node>{}) {
    if (kind.kind == Node::Kind::list) double_brackets({std::string(kind.key())});
  }
  const auto end = static_cast<std::uint32_t>(text_.find_last_not_of(" \t\r\n") + 1);
  splice({{{end, static_cast<std::uint32_t>(text_.size())},
           (end > 0 ? "\n\n" : "") + std::string(trim(tables)) + '\n'}});
}

}  // namespace anima::detail
