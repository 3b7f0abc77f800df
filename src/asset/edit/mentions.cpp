#include "asset/edit/mentions.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "asset/toml/statements.hpp"
#include "core/text.hpp"
#include "library/schema/schema.hpp"

namespace anima::detail {
namespace {

using schema::Type;

/// One string of a file, under a key that the format knows.
struct Word {
  const std::string& file;
  /// The table that has the key, and what the format calls it.
  const TomlPath& table;
  std::string_view noun;
  const schema::Key& key;
  const TomlPath& path;
  Origin value;

  [[nodiscard]] std::string_view text() const { return value.node->text(); }
  [[nodiscard]] bool is(std::string_view of, std::string_view name) const {
    return noun == of && key.name == name;
  }
  [[nodiscard]] Mention mention(TomlPath dependent) const {
    return {.file = file, .span = value.node->span, .dependent = std::move(dependent)};
  }
};

using Visit = std::function<void(const Word&)>;

/// A table somewhere in the library.
struct Scope {
  std::string file;
  TomlPath path;
  Origin table;
  const schema::Table* keys = nullptr;

  void for_each_word(const Visit& visit) const {
    for (const Node& entry : table.node->items()) {
      const schema::Key* key = keys->find(entry.key());
      if (key != nullptr) descend(*key, path / std::string(key->name), {table.file, &entry}, visit);
    }
  }

 private:
  void descend(const schema::Key& key, const TomlPath& at, Origin value, const Visit& visit) const {
    const Node& node = *value.node;
    if (node.kind == Node::Kind::text) return visit({file, path, keys->noun, key, at, value});
    if (node.kind == Node::Kind::table && key.inner != nullptr) {
      return Scope{file, at.size() > path.size() + 1 ? at : at / 0, value, key.inner}.for_each_word(
          visit);
    }
    int index = 0;
    for (const Node& item : node.items()) {
      const TomlStep step =
          node.kind == Node::Kind::list ? TomlStep(index++) : TomlStep(std::string(item.key()));
      descend(key, at / step, {value.file, &item}, visit);
    }
  }
};

Scope scope_at(LibraryText& library, const std::string& file, const TomlPath& path) {
  const Trail trail{library.at(file).find(), path};
  return {file, path, trail.target, trail.table};
}

std::vector<Scope> assets_of(LibraryText& library, const std::string& kind) {
  std::vector<Scope> found;
  for (auto& [file, text] : library) {
    int index = 0;
    for (const Origin table : text.find({kind}).list()) {
      found.push_back({file, {kind, index++}, table, schema::file.find(kind)->inner});
    }
  }
  return found;
}

bool names_asset(const Word& word, const std::string& kind) {
  if (kind == "clip" && word.is("state", "blend")) return true;
  const bool names = word.key.type == Type::name || word.key.type == Type::names;
  return names && (word.key.name == kind || word.key.name == kind + 's');
}

std::vector<Mention> asset_mentions(LibraryText& library, const std::string& kind,
                                    const std::string& name) {
  std::vector<Mention> found;
  for (auto& [file, text] : library) {
    if (!text.find()) continue;
    scope_at(library, file, {}).for_each_word([&](const Word& word) {
      if (word.text() != name || !names_asset(word, kind)) return;
      const bool lone = word.key.type == Type::names && word.path.size() == word.table.size() + 1;
      found.push_back(word.mention(word.key.type == Type::list ? above(word.path)
                                   : lone                      ? word.path / 0
                                                               : word.path));
    });
  }
  return found;
}

/// The library's own machine and clips that a figure or a family plays.
std::vector<Scope> played_by(const Scope& figure, const std::vector<Scope>& machines,
                             const std::vector<Scope>& clips) {
  std::set<std::string_view> names;
  if (!figure.table["clips"]) names = {"breathe", "wake", "release"};
  for (const Origin clip : figure.table["clips"].list()) names.insert(clip.node->text());
  std::vector<Scope> played;
  const Origin wanted = figure.table["machine"];
  for (const Scope& machine : machines) {
    if (!wanted || name_in(machine.table) != wanted.node->text()) continue;
    played.push_back(machine);
    machine.for_each_word([&](const Word& word) {
      if (names_asset(word, "clip")) names.insert(word.text());
    });
  }
  for (const Scope& clip : clips) {
    if (names.contains(name_in(clip.table))) played.push_back(clip);
  }
  return played;
}

using Judge = std::function<std::optional<Mention>(const Word&)>;

/// What `judge` finds in a figure and in all that it plays.
Result<std::vector<Mention>> figure_mentions(LibraryText& library, const Scope& figure,
                                             const Judge& judge) {
  std::vector<Mention> found;
  const Visit collect = [&](const Word& word) {
    if (std::optional<Mention> mention = judge(word)) found.push_back(std::move(*mention));
  };
  figure.for_each_word(collect);
  const std::vector<Scope> machines = assets_of(library, "machine");
  const std::vector<Scope> clips = assets_of(library, "clip");
  std::map<const Node*, std::string> changed;
  for (const Scope& played : played_by(figure, machines, clips)) {
    const std::size_t before = found.size();
    played.for_each_word(collect);
    if (found.size() == before) continue;
    changed[played.table.node] = played.path[0].text + ' ' + in_quotes(name_in(played.table));
  }
  if (changed.empty()) return found;
  for (const char* kind : {"figure", "family"}) {
    for (const Scope& other : assets_of(library, kind)) {
      if (other.table.node == figure.table.node) continue;
      for (const Scope& played : played_by(other, machines, clips)) {
        if (!changed.contains(played.table.node)) continue;
        return Error(changed[played.table.node] + " names it, and " + kind + ' ' +
                     in_quotes(name_in(other.table)) + " plays that too; give one a copy first");
      }
    }
  }
  return found;
}

/// `leg` for `leg.1`.
std::string_view without_copy(std::string_view name) {
  const std::size_t dot = name.find_last_not_of("0123456789");
  return dot != name.npos && dot + 1 < name.size() && name[dot] == '.' ? name.substr(0, dot) : name;
}

Judge part_judge(const Scope& figure, const std::string& name) {
  std::set<std::string, std::less<>> parts;
  for (const Origin part : figure.table["part"].list()) parts.insert(name_in(part));
  return [name, parts](const Word& word) -> std::optional<Mention> {
    const bool whole_table = word.is("track", "part") || word.is("constraint", "part") ||
                             word.is("constraint", "target");
    if (!whole_table && word.key.name != "mask" && !word.is("part", "parent")) return {};
    const std::string_view text = word.text();
    if (text != name && (parts.contains(text) || without_copy(text) != name)) return {};
    Mention mention =
        word.mention(whole_table || word.key.name == "parent" ? word.table : word.path);
    mention.around.back() = text.substr(name.size());
    return mention;
  };
}

std::optional<Mention> channel_mention(const Word& word, const std::string& prefix,
                                       const std::string& name) {
  if (!word.is("track", "channel") || fold_word(word.text()) != prefix + name) return {};
  Mention mention = word.mention(word.table);
  mention.around.front() = prefix;
  return mention;
}

Judge paint_judge(const std::string& name) {
  return [name](const Word& word) -> std::optional<Mention> {
    if (word.key.name == "channel") return channel_mention(word, "paint.", name);
    const bool colors = word.key.type == Type::fill || word.key.type == Type::color ||
                        word.key.name == "paints" || word.key.name == "stops";
    return colors && fold_word(word.text()) == name ? std::optional(word.mention({}))
                                                    : std::nullopt;
  };
}

Result<std::vector<Mention>> paint_mentions(LibraryText& library, const Scope& figure,
                                            const std::string& name) {
  Result<std::vector<Mention>> found = figure_mentions(library, figure, paint_judge(name));
  int index = 0;
  for (const Origin member : figure.table["member"].list()) {
    const TomlPath path = figure.path / "member" / index++ / "paints" / name;
    const Origin own = member["paints"][name];
    if (found && own) found->push_back({figure.file, own.node->key_span, {"", ""}, path, true});
  }
  return found;
}

/// A form that another part has too is left in the tracks, which may be that part's.
Result<std::vector<Mention>> form_mentions(LibraryText& library, const Scope& figure,
                                           const std::string& name) {
  const auto has_it = [&](Origin part) { return static_cast<bool>(part["forms"][name]); };
  if (std::ranges::count_if(figure.table["part"].list(), has_it) > 1) return std::vector<Mention>{};
  return figure_mentions(library, figure,
                         [&](const Word& word) { return channel_mention(word, "form.", name); });
}

std::vector<Mention> state_mentions(const Scope& layer, const std::string& name) {
  std::vector<Mention> found;
  layer.for_each_word([&](const Word& word) {
    if (word.text() != name || !(word.is("transition", "from") || word.is("transition", "to")))
      return;
    const Origin from = layer.table["transitions"].at(word.table.back().index)["from"];
    const bool one_of_several = word.key.name == "from" && from.node->size > 1;
    found.push_back(word.mention(one_of_several ? word.path : word.table));
  });
  return found;
}

std::vector<Mention> input_mentions(const Scope& owner, const std::string& name) {
  std::vector<Mention> found;
  const auto in_word = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  owner.for_each_word([&](const Word& word) {
    const bool computed = word.key.type == Type::expression || word.key.type == Type::number;
    if (!computed || word.key.name == "after") return;
    Mention mention = word.mention({});
    mention.around = {""};
    for (std::string_view rest = word.text(); !rest.empty();) {
      const auto length = std::ranges::find_if_not(rest, in_word) - rest.begin();
      const std::string_view token = rest.substr(0, std::max<std::size_t>(length, 1));
      if (to_lower(token) == name) {
        mention.around.emplace_back();
      } else {
        mention.around.back() += token;
      }
      rest.remove_prefix(token.size());
    }
    if (mention.around.size() > 1) found.push_back(std::move(mention));
  });
  return found;
}

}  // namespace

Result<std::vector<Mention>> mentions_of(LibraryText& library, const std::string& file,
                                         const TomlPath& path) {
  if (path.size() < 2) return std::vector<Mention>{};
  const std::string kind = fold_word(path[path.size() - 2].text);
  const Scope owner = scope_at(library, file, above(path, 2));
  if (owner.keys == nullptr) return std::vector<Mention>{};
  if (kind == "paints") return paint_mentions(library, owner, fold_word(path.back().text));
  if (kind == "forms" && path.size() == 6) {
    return form_mentions(library, scope_at(library, file, above(path, 4)),
                         fold_word(path.back().text));
  }
  if (kind == "inputs") return input_mentions(owner, fold_word(path.back().text));
  const std::string name = name_in(library.at(file).find(path));
  if (name.empty()) return std::vector<Mention>{};
  if (kind == "member") return asset_mentions(library, "figure", name);
  if (path.size() == 2) return asset_mentions(library, kind, name);
  if (kind == "part") return figure_mentions(library, owner, part_judge(owner, name));
  return kind == "states" ? state_mentions(owner, name) : std::vector<Mention>{};
}

std::vector<TomlPath> with_descendants(TomlText& text, const TomlPath& path) {
  std::vector<TomlPath> found{path};
  if (path.size() < 4 || path[path.size() - 2].text != "part") return found;
  const std::vector<Origin> parts = text.find(above(path)).list();
  std::set<std::string, std::less<>> names;
  for (const Origin part : parts) names.insert(name_in(part));
  std::multimap<std::string, std::string, std::less<>> children;
  for (const Origin part : parts) {
    const std::string_view parent = part["parent"] ? part["parent"].node->text() : "";
    children.emplace(names.contains(parent) ? parent : without_copy(parent), name_in(part));
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto [first, last] =
        children.equal_range(i > 0 ? found[i].back().text : name_in(text.find(path)));
    for (auto child = first; child != last; ++child) {
      found.push_back(above(path) / TomlStep::named(child->second));
    }
    children.erase(first, last);
  }
  return found;
}

}  // namespace anima::detail
