#include "asset/link/link.hpp"

#include <algorithm>
#include <unordered_set>

namespace anima::detail {
namespace {

/// Lists the catalog's own assets of one kind in file order, then those that figures need.
template <class Def>
class Lister {
 public:
  using Shared = std::shared_ptr<const Def>;

  Lister(const Catalog& catalog, const Names<Listing<Def>>& names,
         std::vector<Entry<Def>> FileAssets::* entries, std::vector<Shared>& listed)
      : names_(names), listed_(listed) {
    for (const SharedFile& file : catalog.files) {
      for (const Entry<Def>& entry : *file.*entries) {
        const Listing<Def>& listing = names.at(entry.def->name);
        if (listing.file == file.get()) listed.push_back(listing.def);
      }
    }
  }

  void need(const Shared& def) {
    if (def && !names_.contains(def->name) && added_.insert(def->name).second)
      listed_.push_back(def);
  }

 private:
  const Names<Listing<Def>>& names_;
  std::vector<Shared>& listed_;
  std::unordered_set<std::string_view> added_;
};

Contents list_contents(const Catalog& catalog) {
  Contents listed;
  Lister clips(catalog, catalog.clips, &FileAssets::clips, listed.clips);
  Lister voices(catalog, catalog.voices, &FileAssets::voices, listed.voices);
  Lister bursts(catalog, catalog.bursts, &FileAssets::bursts, listed.bursts);
  Lister haptics(catalog, catalog.haptics, &FileAssets::haptics, listed.haptics);
  listed.figures.reserve(catalog.figures.size());
  const auto add = [&](const std::shared_ptr<const FigureDef>& figure, bool with_needs) {
    listed.figures.push_back(figure);
    if (!with_needs) return;
    for (const auto& clip : figure->clips) clips.need(clip);
    voices.need(figure->voice);
    bursts.need(figure->burst);
    haptics.need(figure->haptic);
  };
  for (const SharedFile& file : catalog.files) {
    for (const Blueprint& blueprint : file->blueprints) {
      for (const Variant& variant : blueprint.variants) {
        add(catalog.figures.at(variant.name).def, &variant == &blueprint.variants.front());
      }
    }
    // What a packed figure needs is in its pack, and has been entered.
    for (const Entry<FigureDef>& entry : file->packed_figures) {
      if (catalog.figures.at(entry.def->name).file == file.get()) add(entry.def, false);
    }
  }
  return listed;
}

}  // namespace

std::shared_ptr<const Loaded> link(std::vector<SharedFile> files, Report report, const Loaded* base,
                                   const Loaded* previous) {
  auto catalog = std::make_shared<Catalog>();
  std::sort(files.begin(), files.end(), [](const SharedFile& a, const SharedFile& b) {
    return a->source.name() < b->source.name();
  });
  catalog->files = std::move(files);
  if (base != nullptr) catalog->base = base->sources.catalog();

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
    link_figures(*catalog, before, names_in_doubt, report);
  }

  auto loaded = std::make_shared<Loaded>();
  loaded->ok = report.errors() == 0;
  loaded->diagnostics = report.diagnostics();
  if (loaded->ok) {
    loaded->listed = list_contents(*catalog);
    if (base != nullptr) loaded->fallback = base->listed;
  }
  loaded->sources = SourceMap(std::move(catalog));
  return loaded;
}

}  // namespace anima::detail
