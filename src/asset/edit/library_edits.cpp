#include "asset/edit/library_edits.hpp"

#include <algorithm>
#include <set>

#include "asset/edit/toml_editor.hpp"
#include "core/text.hpp"
#include "library/schema/schema.hpp"

namespace anima::detail {
namespace {

Result<Origin> find_in(LibraryText& library, const std::string& file, const TomlPath& path) {
  const auto text = library.find(file);
  const Origin found = text != library.end() && !path.empty() ? text->second.find(path) : Origin{};
  if (!found) return Error("there is no " + describe(path) + " in " + file + " any more");
  return found;
}

/// The assets of a kind in one file. A family's members are figures.
std::vector<TomlPath> assets_in(TomlText& text, const std::string& kind) {
  std::vector<TomlPath> found;
  const auto add_all = [&](const TomlPath& list) {
    for (int i = 0; text.find(list / i); ++i) found.push_back(list / i);
  };
  add_all({kind});
  if (kind != "figure") return found;
  for (const TomlPath& family : assets_in(text, "family")) add_all(family / "member");
  return found;
}

std::set<std::string> names_of(LibraryText& library, const std::string& kind) {
  std::set<std::string> names;
  for (auto& [file, text] : library) {
    for (const TomlPath& path : assets_in(text, kind)) names.insert(name_in(text.find(path)));
  }
  return names;
}

std::string first_free(const std::set<std::string>& taken, const std::string& name) {
  std::string free = name;
  for (int number = 2; taken.contains(free); ++number) free = name + '_' + std::to_string(number);
  return free;
}

/// A number that no member of a family has.
int free_number(LibraryText& library) {
  double highest = -1;
  for (auto& [file, text] : library) {
    for (const TomlPath& path : assets_in(text, "figure")) {
      const Origin number = text.find(path / "number");
      if (number) highest = std::max(highest, std::min(number.node->number(), 1e9));
    }
  }
  return static_cast<int>(highest) + 1;
}

/// A figure with no `clips` plays the default ones, so it must list them before one is renamed.
Result<void> list_default_clips(LibraryText& library, const std::string& clip) {
  const std::string defaults{schema::figure.find("clips")->fallback_toml};
  if (defaults.find(toml_string(clip)) == std::string::npos) return {};
  for (auto& [file, text] : library) {
    for (const char* kind : {"figure", "family"}) {
      for (int i = 0; text.find({kind, i}); ++i) {
        if (text.find({kind, i, "clips"})) continue;
        if (Result<void> set = text.set({kind, i, "clips"}, {.toml = defaults}); !set) return set;
      }
    }
  }
  return {};
}

/// Gives the assets of `guest` names that `library` does not have.
Result<void> avoid_clashes(LibraryText& library, LibraryText& guest, const std::string& kind,
                           const std::string& name) {
  TomlText& text = guest.at("");
  for (const schema::Key& key : schema::file.keys) {
    if (key.type != schema::Type::tables) continue;
    const std::string each{key.name};
    const std::set<std::string> theirs = names_of(library, each);
    std::set<std::string> taken = names_of(guest, each);
    taken.insert(theirs.begin(), theirs.end());
    bool first = each == kind;
    for (const TomlPath& path : assets_in(text, each)) {
      const std::string old = name_in(text.find(path));
      const bool chosen = std::exchange(first, false);
      if (!chosen && !theirs.contains(old)) continue;
      const bool prefixed = old == name || old.starts_with(name + '_');
      const std::string wanted =
          chosen ? name : first_free(taken, prefixed ? old : name + '_' + old);
      taken.insert(wanted);
      if (Result<void> renamed = rename(guest, "", path, wanted); !renamed) return renamed;
    }
  }
  int number = free_number(library);
  for (const TomlPath& path : assets_in(text, "figure")) {
    const Origin own = text.find(path / "number");
    if (!own || own.node->number() >= number) continue;
    number = std::max(number, free_number(guest));
    if (Result<void> set = text.set(path / "number", {.toml = std::to_string(number)}); !set)
      return set;
  }
  return {};
}

}  // namespace

Result<void> rename(LibraryText& library, const std::string& file, const TomlPath& path,
                    const std::string& name) {
  Result<Origin> thing = find_in(library, file, path);
  if (!thing) return thing.error();
  const bool is_key = path.back().kind == TomlStep::Kind::key;
  if (!is_key && name_in(*thing) == name) return {};
  if (!is_key && !(*thing)["name"]) return library.at(file).set(path / "name", text_value(name));
  if (thing->node->has_header && is_key) return Error(describe(path) + " cannot be renamed");
  if (path.size() == 2 && path[0].text == "clip") {
    if (Result<void> listed = list_default_clips(library, name_in(*thing)); !listed) return listed;
    thing = find_in(library, file, path);
  }
  Result<std::vector<Mention>> mentions = mentions_of(library, file, path);
  if (!mentions) return mentions.error();
  const Span own = is_key ? thing->node->key_span : (*thing)["name"].node->span;
  mentions->push_back({.file = file, .span = own, .is_key = is_key});

  std::map<std::string, std::vector<Splice>> splices;
  for (const Mention& mention : *mentions) {
    std::string text = mention.around.front();
    for (std::size_t i = 1; i < mention.around.size(); ++i) text.append(name) += mention.around[i];
    splices[mention.file].push_back(
        {mention.span, mention.is_key ? toml_key(text) : toml_string(text)});
  }
  for (auto& [changed, each] : splices) library.at(changed).splice(std::move(each));
  return {};
}

Result<void> remove(LibraryText& library, const std::string& file, const TomlPath& path) {
  const Result<Origin> thing = find_in(library, file, path);
  if (!thing) return thing.error();
  if (path.size() == 4 && path[2].text == "part" &&
      !library.at(file).find(above(path, 2) / "art") &&
      library.at(file).find(above(path) / 0).node == thing->node) {
    return Error("the root carries every other part, and cannot be deleted");
  }
  std::map<std::string, std::vector<TomlPath>> doomed;
  for (const TomlPath& each : with_descendants(library.at(file), path)) {
    const Result<std::vector<Mention>> mentions = mentions_of(library, file, each);
    if (!mentions) return mentions.error();
    doomed[file].push_back(each);
    for (const Mention& mention : *mentions) {
      if (!mention.dependent.empty()) doomed[mention.file].push_back(mention.dependent);
    }
  }
  for (const auto& [changed, paths] : doomed) {
    if (Result<void> erased = library.at(changed).erase(paths); !erased) return erased;
  }
  return {};
}

Result<void> duplicate(LibraryText& library, const std::string& file, const TomlPath& path,
                       const std::string& name) {
  if (const Result<Origin> thing = find_in(library, file, path); !thing) return thing.error();
  TomlText& text = library.at(file);
  if (name.empty() || path.size() < 2) return text.duplicate(path);
  const TomlPath list = above(path);
  std::set<std::string> taken{name};
  for (const Origin table : text.find(list).list()) taken.insert(name_in(table));
  std::map<std::string, std::string> copies;
  for (const TomlPath& each : with_descendants(text, path)) {
    const std::string old = name_in(text.find(each));
    const std::string fresh = copies.empty() ? name : first_free(taken, old);
    taken.insert(copies[old] = fresh);
    // The copy stands after its original, and is the last table to have that name.
    Result<void> done = text.duplicate(each);
    int index = static_cast<int>(text.find(list).list().size()) - 1;
    while (index > 0 && name_in(text.find(list / index)) != old) --index;
    const TomlPath copy = list / index;
    if (done) done = text.set(copy / "name", text_value(fresh));
    if (done && text.find(copy / "number")) {
      done = text.set(copy / "number", {.toml = std::to_string(free_number(library))});
    }
    if (done && copies.size() > 1) {
      const std::string parent{text.find(copy / "parent").node->text()};
      const std::string stem =
          copies.contains(parent) ? parent : parent.substr(0, parent.rfind('.'));
      done = text.set(copy / "parent", text_value(copies[stem] + parent.substr(stem.size())));
    }
    if (!done) return done;
  }
  return {};
}

Result<void> adopt(LibraryText& library, const std::string& file, std::string toml,
                   const std::string& kind, const std::string& name) {
  LibraryText guest;
  TomlText& text = guest.emplace("", TomlText{std::move(toml)}).first->second;
  if (!text.find()) return Error("what was given is not TOML");
  if (Result<void> done = avoid_clashes(library, guest, kind, name); !done) return done;
  TomlText& home = library[file];
  if (home.text().empty() && text.find({"format"})) {
    home = text;
    return {};
  }
  if (home.text().empty()) home = TomlText{"format = " + std::to_string(latest_format) + '\n'};
  if (Result<void> done = text.erase({{"format"}}); !done) return done;
  for (const Node& entry : text.find().node->items()) {
    if (entry.has_header) continue;
    return Error(in_quotes(entry.key()) + " has no [[header]], so it cannot join another file");
  }
  home.append(text.text());
  return {};
}

std::string free_name(LibraryText& library, const std::string& kind, const std::string& name) {
  return first_free(names_of(library, kind), name);
}

}  // namespace anima::detail
