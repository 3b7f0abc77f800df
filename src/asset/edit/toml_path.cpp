#include "asset/edit/toml_path.hpp"

#include <algorithm>

#include "asset/edit/toml_editor.hpp"
#include "asset/edit/toml_value.hpp"
#include "core/text.hpp"
#include "library/schema/schema.hpp"

namespace anima::detail {
namespace {

Origin follow(Origin from, const TomlStep& step) {
  if (step.kind == TomlStep::Kind::key) return from[fold_word(step.text)];
  if (step.kind == TomlStep::Kind::index) {
    const std::uint32_t size = from.node->kind == Node::Kind::list ? from.node->size : 1;
    return step.count < 0 || std::cmp_equal(step.count, size) ? from.at(step.index) : Origin{};
  }
  const std::vector<Origin> tables = from.list();
  const auto found = std::ranges::find(tables, step.text, name_in);
  return found != tables.end() ? *found : Origin{};
}

}  // namespace

std::string name_in(Origin table) {
  const Origin name = table["name"];
  return name ? std::string(name.node->text()) : std::string();
}

std::string describe(const TomlPath& path) {
  std::string words;
  for (const TomlStep& step : path) {
    if (step.kind == TomlStep::Kind::key) {
      words.append(words.empty() ? "" : ", ") += step.text;
    } else {
      words += ' ';
      words += step.kind == TomlStep::Kind::name ? in_quotes(step.text)
                                                 : std::to_string(step.index + 1LL);
    }
  }
  return words;
}

Trail::Trail(Origin root, const TomlPath& path) : origins{root}, table(&schema::file) {
  if (!root) return;
  for (const TomlStep& step : path) {
    const Origin from = origins.back();
    const Origin next = follow(from, step);
    if (!next) return;
    enclosed =
        enclosed || (from.node != root.node && from.node != next.node && is_inline_value(from));
    origins.push_back(next);
    if (step.kind != TomlStep::Kind::key) continue;
    header.append(header.empty() ? "" : ".") += toml_key(next.node->key());
    if (table != nullptr) key = table->find(next.node->key());
    table = table != nullptr && key != nullptr ? key->inner : nullptr;
  }
  target = origins.back();
}

}  // namespace anima::detail
