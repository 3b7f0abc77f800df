#include "asset/link/link.hpp"

#include <algorithm>
#include <type_traits>
#include <unordered_set>

#include "figure/model/signature.hpp"

namespace anima::detail {
namespace {

/// Lists the catalog's own assets in file order, then those that they need.
class Lister {
 public:
  explicit Lister(const Catalog& catalog) : catalog_(catalog) {}

  Contents list() {
    listed_.figures.reserve(catalog_.all<FigureDef>().size());
    for (const SharedFile& file : catalog_.files) {
      for (const Blueprint& blueprint : file->blueprints) {
        for (const Variant& variant : blueprint.variants) {
          listed_.figures.push_back(figure_of(variant));
        }
      }
      for_each_kind([&](auto kind) { list_own(kind, *file); });
    }
    // What a packed figure needs is in its pack, and a family's members all need the same.
    for (const SharedFile& file : catalog_.files) {
      for (const Blueprint& blueprint : file->blueprints) {
        if (!blueprint.variants.empty()) list_needs(*figure_of(blueprint.variants.front()));
      }
      for (const Entry<MachineDef>& machine : file->entries<MachineDef>()) {
        if (!machine.origin) continue;
        for (const std::string& clip : machine.def->clips) need(catalog_.find<ClipDef>(clip)->def);
      }
      for (const Need& wanted : file->needs) {
        for_each_kind([&]<class Def>(AssetKind<Def> kind) {
          if (wanted.kind == kind.noun) need(catalog_.find<Def>(wanted.asset.name)->def);
        });
      }
    }
    const auto list_played = [&](const std::shared_ptr<const Signature>& signature) {
      need(signature->voice);
      need(signature->haptic);
      need(signature->burst);
    };
    for (const auto& clip : listed_.clips) for_each_signature(*clip, list_played);
    for (const auto& machine : listed_.machines) for_each_signature(*machine, list_played);
    return std::move(listed_);
  }

 private:
  [[nodiscard]] const std::shared_ptr<const FigureDef>& figure_of(const Variant& variant) const {
    return catalog_.own<FigureDef>(variant.name)->def;
  }

  template <class Def>
  void list_own(AssetKind<Def> kind, const FileAssets& file) {
    for (const Entry<Def>& entry : file.entries<Def>()) {
      const Listing<Def>& listing = *catalog_.own<Def>(entry.def->name);
      if (listing.file == &file) (listed_.*kind.defs).push_back(listing.def);
    }
  }

  template <class Def>
  void need(const std::shared_ptr<const Def>& def) {
    if (!def || catalog_.own<Def>(def->name) || !borrowed_.insert(def.get()).second) return;
    (listed_.*kind_of<Def>.defs).push_back(def);
    if constexpr (std::is_same_v<Def, FigureDef>) list_needs(*def);
  }

  void list_needs(const FigureDef& figure) {
    for_each_need(figure, [&](const auto& def) { need(def); });
  }

  const Catalog& catalog_;
  Contents listed_;
  /// The built-in assets that have been listed.
  std::unordered_set<const void*> borrowed_;
};

}  // namespace

std::shared_ptr<const Loaded> link(std::vector<SharedFile> files, Report report,
                                   std::span<const Base> bases, const Loaded* previous) {
  auto catalog = std::make_shared<Catalog>();
  std::sort(files.begin(), files.end(), [](const SharedFile& a, const SharedFile& b) {
    return a->source.name() < b->source.name();
  });
  catalog->files = std::move(files);
  catalog->bases = bases;

  bool names_in_doubt = report.errors() > 0;
  Cost cost;
  for (const SharedFile& file : catalog->files) {
    report.add(file->report);
    names_in_doubt = names_in_doubt || !file->complete;
    cost += file->cost;
  }
  // Whoever read the files has reported that.
  if (!cost.excess()) {
    const Catalog* before = previous != nullptr ? previous->sources.catalog().get() : nullptr;
    enter_names(*catalog, before, report);
    link_signatures(*catalog, names_in_doubt, report);
    link_figures(*catalog, before, names_in_doubt, report);
  }

  auto loaded = std::make_shared<Loaded>();
  loaded->ok = report.errors() == 0;
  loaded->diagnostics = report.diagnostics();
  if (loaded->ok) loaded->listed = Lister(*catalog).list();
  loaded->sources = SourceMap(std::move(catalog));
  return loaded;
}

}  // namespace anima::detail
