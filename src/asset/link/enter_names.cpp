#include <algorithm>

#include "asset/link/link.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

template <class Def>
std::vector<std::byte> packed_alone(const std::shared_ptr<const Def>& def) {
  Contents contents;
  contents.*kind_of<Def>.defs = {def};
  return write_pack(contents);
}

/// A pack of format 1 has no names of paints, so they do not tell a figure from its copy.
std::vector<std::byte> packed_alone(const std::shared_ptr<const FigureDef>& def) {
  const auto bare = std::make_shared<FigureDef>(*def);
  bare->paints.clear();
  return packed_alone<FigureDef>(bare);
}

template <class Item>
bool says_the_same(const Item& a, const Item* b) {
  return b != nullptr && a.def && b->def && packed_alone(a.def) == packed_alone(b->def);
}

/// Where something was given: a place in TOML, or a pack.
struct Source {
  const FileAssets* file;
  Origin origin;
};

class NameIndexer {
 public:
  NameIndexer(Catalog& catalog, const Catalog* previous, Report& report)
      : catalog_(catalog), previous_(previous), report_(report) {}

  void enter(const FileAssets& file) {
    for (const Blueprint& blueprint : file.blueprints) enter_blueprint(file, blueprint);
    for_each_kind([&]<class Def>(AssetKind<Def>) { enter_all<Def>(file); });
  }

 private:
  template <class Def>
  void enter_all(const FileAssets& file) {
    for (const Entry<Def>& entry : file.entries<Def>()) {
      Listing<Def> listing{entry, &file};
      const Listing<Def>* before = previous_ ? previous_->own<Def>(entry.def->name) : nullptr;
      if (before && entry.origin && before->fingerprint == entry.fingerprint)
        listing.def = before->def;
      enter_one(entry.def->name, std::move(listing));
    }
  }

  void enter_blueprint(const FileAssets& file, const Blueprint& blueprint) {
    if (blueprint.family && !blueprint.family->name.empty()) {
      const Family& family = *blueprint.family;
      const Source here{&file, family.origin["name"]};
      const auto [first, added] = families_.try_emplace(family.name, here);
      if (!added) report_clash("family name " + in_quotes(family.name), here, first->second);
      catalog_.families.push_back(&family);
    }
    for (std::size_t i = 0; i < blueprint.variants.size(); ++i) {
      const Variant& variant = blueprint.variants[i];
      if (variant.name.empty()) continue;
      enter_one<FigureDef>(variant.name,
                           {{nullptr, variant.origin, variant.fingerprint}, &file, &blueprint, i});
      if (const Member* member = blueprint.member(i)) enter_number(file, *member);
    }
  }

  void enter_number(const FileAssets& file, const Member& member) {
    if (member.number < 0) return;
    const auto [first, added] = numbers_.try_emplace(member.number, &member);
    if (added) return;
    const Member& other = *first->second;
    report_clash("number " + std::to_string(member.number) + ": member " + in_quotes(member.name) +
                     " has the number of member " + in_quotes(other.name),
                 {&file, member.origin["number"]}, {&file, other.origin["number"]});
  }

  template <class Def>
  void enter_one(std::string_view name, Listing<Def> item) {
    const auto [slot, added] = catalog_.all<Def>().try_emplace(name, item);
    if (added) return;
    // A pack holds copies of whatever its figures need, and a mere copy gives way.
    Listing<Def>& first = slot->second;
    const Listing<Def>* builtin = catalog_.in_base<Def>(name);
    if (item.file->is_pack && (says_the_same(item, &first) || says_the_same(item, builtin))) return;
    if (first.file->is_pack && says_the_same(first, builtin)) {
      first = std::move(item);
      return;
    }
    report_clash(kind_of<Def>.noun + (" name " + in_quotes(name)), {item.file, item.origin["name"]},
                 {first.file, first.origin["name"]});
  }

  void report_clash(const std::string& what, Source second, Source first) {
    const std::string hint = "the first is at " + (first.origin ? spell_place(first.origin.place())
                                                                : first.file->source.name());
    if (second.origin) return report_.error(second.origin.place(), "duplicate " + what, hint);
    report_.file_error(second.file->source.name(), "duplicate " + what, hint);
  }

  Catalog& catalog_;
  const Catalog* previous_;
  Report& report_;
  std::unordered_map<std::string_view, Source> families_;
  std::unordered_map<int, const Member*> numbers_;
};

}  // namespace

void enter_names(Catalog& catalog, const Catalog* previous, Report& report) {
  NameIndexer indexer(catalog, previous, report);
  if (previous != nullptr) catalog.all<FigureDef>().reserve(previous->all<FigureDef>().size());
  for (const bool packs : {false, true}) {
    for (const SharedFile& file : catalog.files) {
      if (file->is_pack == packs) indexer.enter(*file);
    }
  }
  std::sort(catalog.families.begin(), catalog.families.end(),
            [](const Family* a, const Family* b) { return a->name < b->name; });
}

}  // namespace anima::detail
