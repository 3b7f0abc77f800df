#include "studio/draft/changes.hpp"

#include <algorithm>

#include "asset/edit/toml_editor.hpp"
#include "core/text.hpp"
#include "studio/draft/counterpart.hpp"

namespace anima::studio {
namespace {

using detail::Node;
using detail::Origin;

class Comparison {
 public:
  void compare(Origin before, Origin after, const std::string& owner, std::string_view key) {
    const Node::Kind kind = before.node->kind;
    const bool same_kind = kind == after.node->kind;
    const bool plain = is_inline_value(before) && is_inline_value(after);
    if (plain && before.place().text() == after.place().text()) return;
    if (same_kind && kind == Node::Kind::table) {
      const std::string label =
          name_of(before).empty() ? std::string(key) : element_label(key, before, 0);
      compare_tables(before, after, label.empty() ? owner : owner + label + ", ");
    } else if (same_kind && kind == Node::Kind::list &&
               (!plain || before.node->size == after.node->size)) {
      compare_lists(before, after, owner, key);
    } else if (plain) {
      found.push_back({path_, before, after, owner + std::string(key)});
    }
  }

  std::vector<Change> found;

 private:
  void compare_tables(Origin before, Origin after, const std::string& owner) {
    path_.push_back(before);
    for (const Node& entry : after.node->items()) {
      const Origin value{after.file, &entry};
      if (const Origin earlier = before[entry.key()]) {
        compare(earlier, value, owner, entry.key());
      } else if (is_inline_value(value) && takes_keys(before)) {
        found.push_back({path_, {}, value, owner + std::string(entry.key())});
      }
    }
    path_.pop_back();
  }

  void compare_lists(Origin before, Origin after, const std::string& owner, std::string_view key) {
    const std::vector<Origin> was = before.list();
    const std::vector<Origin> now = after.list();
    const bool in_step = std::ranges::equal(was, now, {}, name_of, name_of);
    path_.push_back(before);
    for (std::size_t i = 0; i < was.size(); ++i) {
      const Counterpart match = in_step ? Counterpart{{i}, true} : find_counterpart(was, i, now);
      if (!match.certain) continue;
      const std::string label =
          name_of(was[i]).empty() ? element_label(key, was[i], i) : std::string(key);
      compare(was[i], now[match.candidates[0]], owner, label);
    }
    path_.pop_back();
  }

  std::vector<Origin> path_;
};

}  // namespace

std::vector<Change> changes_between(Origin before, Origin after) {
  if (!before || !after) return {};
  Comparison comparison;
  comparison.compare(before, after, "", "");
  std::ranges::sort(comparison.found, {}, [](const Change& c) { return c.after.node->span.begin; });
  return std::move(comparison.found);
}

std::string element_label(std::string_view key, Origin element, std::size_t index) {
  const std::string_view name = name_of(element);
  return std::string(key) + ' ' +
         (name.empty() ? std::to_string(index + 1) : detail::in_quotes(name));
}

}  // namespace anima::studio
