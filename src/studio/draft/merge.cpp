#include "studio/draft/merge.hpp"

#include <algorithm>

#include "asset/edit/parsed_toml.hpp"
#include "asset/edit/toml_editor.hpp"
#include "studio/draft/changes.hpp"
#include "studio/draft/counterpart.hpp"
#include "studio/draft/line_merge.hpp"

namespace anima::studio {
namespace {

using detail::Node;
using detail::Origin;
using detail::ParsedToml;
using detail::TomlEditor;

/// More buttons than this would not be read.
constexpr std::size_t most_options = 12;

/// Where a change could go in the file.
struct Target {
  /// The table that has, or would have, the changed key. Empty for an element of a list.
  Origin table;
  /// Empty if the table lacks the key.
  Origin value;
  /// Which of several it may be, in words. Empty if it is certain.
  std::string doubt;
};

std::string toml_of(Origin value) { return std::string(value.place().text()); }

bool say_the_same(Origin a, Origin b) {
  return a && b ? fingerprint(*a.node) == fingerprint(*b.node) : !a && !b;
}

/// Follows a change's path through the base and the file side by side.
class Locator {
 public:
  explicit Locator(const Change& change) : change_(change), path_(change.path) {
    if (change.before) path_.push_back(change.before);
  }

  /// `here` is what became of `path_[depth]`.
  void descend(std::size_t depth, Origin table, Origin here, const std::string& doubt) {
    if (depth + 1 == path_.size()) return arrive(table, here, doubt);
    const Origin next = path_[depth + 1];
    if (path_[depth].node->kind == Node::Kind::list) {
      return choose(depth + 1, path_[depth], here, doubt);
    }
    const Origin child = here[next.node->key()];
    // A lone table is a list of one, and may have been given company.
    if (next.node->kind == Node::Kind::table) return choose(depth + 1, next, child, doubt);
    descend(depth + 1, here, child, doubt);
  }

  std::vector<Target> targets;

 private:
  void choose(std::size_t depth, Origin base_list, Origin file_list, const std::string& doubt) {
    const std::vector<Origin> before = base_list.list();
    const std::vector<Origin> after = file_list.list();
    const auto index = std::ranges::find(before, path_[depth].node, &Origin::node) - before.begin();
    const Counterpart match = find_counterpart(before, static_cast<std::size_t>(index), after);
    for (const std::size_t i : match.candidates) {
      if (targets.size() == most_options) return;
      const std::string label = element_label(base_list.node->key(), after[i], i);
      descend(depth, {}, after[i],
              match.certain ? doubt : doubt + (doubt.empty() ? "" : ", ") + label);
    }
  }

  void arrive(Origin table, Origin value, const std::string& doubt) {
    if (!change_.before) {
      table = value;
      value = table[change_.after.node->key()];
    }
    if (value ? is_inline_value(value) : takes_keys(table))
      targets.push_back({table, value, doubt});
  }

  const Change& change_;
  std::vector<Origin> path_;
};

void apply(TomlEditor& editor, const Change& change, Origin table, Origin value) {
  if (value) {
    editor.replace(value, toml_of(change.after));
  } else {
    editor.set(table, change.after.file->text(change.after.node->key_span), toml_of(change.after));
  }
}

/// The base with every change made, except the one at `skipped`.
std::string replay(const ParsedToml& base, const std::vector<Change>& changes,
                   std::size_t skipped = std::string::npos) {
  TomlEditor editor{base.file()};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (i != skipped) apply(editor, changes[i], changes[i].path.back(), changes[i].before);
  }
  return editor.text();
}

Conflict conflict_of(const Change& change, std::size_t index, const std::vector<Target>& targets) {
  Conflict conflict{"value " + std::to_string(index),
                    "You set " + change.label + " to " + toml_of(change.after) + ", but ",
                    {"Discard mine"}};
  if (targets.empty()) {
    conflict.message += "the file has no place for it any more.";
  } else if (!targets[0].doubt.empty()) {
    conflict.message += "the file has changed too much to tell where it belongs.";
    for (const Target& target : targets) conflict.options.push_back("Set it in " + target.doubt);
  } else {
    const Origin value = targets[0].value;
    conflict.message += value ? "the file has " + toml_of(value) + '.' : "the file leaves it out.";
    conflict.options = {"Keep the file’s", "Keep mine"};
  }
  return conflict;
}

}  // namespace

std::optional<Merged> merge(const Draft& draft, const std::string& file_text,
                            const Choices& choices) {
  if (file_text == draft.base || file_text == draft.text) return Merged{draft.text};
  const ParsedToml file{file_text};
  if (!file.root()) return std::nullopt;
  const ParsedToml base{draft.base};
  const ParsedToml edited{draft.text};
  const std::vector<Change> changes = changes_between(base.root(), edited.root());

  Merged merged;
  TomlEditor editor{file.file()};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Change& change = changes[i];
    Locator locator{change};
    locator.descend(0, {}, file.root(), "");
    const std::vector<Target>& targets = locator.targets;
    const bool certain = !targets.empty() && targets[0].doubt.empty();
    if (certain && say_the_same(targets[0].value, change.after)) continue;
    const std::size_t option = certain && say_the_same(targets[0].value, change.before)
                                   ? 1
                                   : merged.decide(conflict_of(change, i, targets), choices);
    if (option > 0) apply(editor, change, targets[option - 1].table, targets[option - 1].value);
  }
  merged.text = editor.text();

  const std::string values_alone = replay(base, changes);
  if (values_alone == draft.text) return merged;
  Merged rest = merge_lines(values_alone, draft.text, merged.text, choices);
  rest.conflicts.insert(rest.conflicts.begin(), merged.conflicts.begin(), merged.conflicts.end());
  return rest;
}

Draft without_change(const Draft& draft, std::size_t index) {
  const ParsedToml base{draft.base};
  const ParsedToml edited{draft.text};
  const std::vector<Change> changes = changes_between(base.root(), edited.root());
  if (index >= changes.size()) return draft;
  // The draft stands on the side that wins a conflict, so no other edit of it can be lost.
  return {draft.base,
          merge_lines(replay(base, changes), replay(base, changes, index), draft.text, {}).text};
}

}  // namespace anima::studio
