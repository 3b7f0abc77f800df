#include "asset/load/source_map.hpp"

#include <utility>

#include "asset/build/figure_builder.hpp"
#include "asset/link/catalog.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

template <class Item>
Origin origin_of(const Item* listing) {
  return listing != nullptr ? listing->origin : Origin{};
}

/// Null unless the figure was built from TOML.
const Listing<FigureDef>* written(const Catalog& catalog, const FigureDef& figure) {
  const Listing<FigureDef>* listing = catalog.listing(figure);
  return listing != nullptr && listing->blueprint != nullptr ? listing : nullptr;
}

}  // namespace

SourceMap::SourceMap() : catalog_(std::make_shared<const Catalog>()) {}

SourceMap::SourceMap(std::shared_ptr<const Catalog> catalog) : catalog_(std::move(catalog)) {}

Origin SourceMap::origin(const FigureDef& figure) const {
  return origin_of(catalog_->listing(figure));
}

Origin SourceMap::origin(const ClipDef& clip) const { return origin_of(catalog_->listing(clip)); }

Origin SourceMap::origin(const VoiceDef& voice) const {
  return origin_of(catalog_->listing(voice));
}

Origin SourceMap::origin(const BurstDef& burst) const {
  return origin_of(catalog_->listing(burst));
}

Origin SourceMap::origin(const HapticDef& haptic) const {
  return origin_of(catalog_->listing(haptic));
}

Origin SourceMap::origin(const MachineDef& machine) const {
  return origin_of(catalog_->listing(machine));
}

Origin SourceMap::origin(const FontDef& font) const { return origin_of(catalog_->listing(font)); }

Origin SourceMap::part(const FigureDef& figure, int index) const {
  const Listing<FigureDef>* listing = written(*catalog_, figure);
  if (listing == nullptr || index < 0 || std::cmp_greater_equal(index, figure.parts.size()))
    return {};
  const PartDef& part = figure.parts[index];
  const std::string name = part.copy < 0 ? part.name : part.name.substr(0, part.name.rfind('.'));
  if (const ArtParts* art = listing->blueprint->art.get()) {
    const auto found = art->written.find(name);
    return found != art->written.end() ? found->second : Origin{};
  }
  for (const PartPlan& plan : listing->blueprint->parts) {
    if (plan.name == name) return plan.origin;
  }
  return {};
}

Origin SourceMap::track(const ClipDef& clip, int index) const {
  return origin(clip)["track"].at(index);
}

std::span<const Family* const> SourceMap::families() const { return catalog_->families; }

const Family* SourceMap::family(const FigureDef& figure) const {
  const Listing<FigureDef>* listing = written(*catalog_, figure);
  return listing != nullptr && listing->blueprint->family ? &*listing->blueprint->family : nullptr;
}

const Member* SourceMap::member(const FigureDef& figure) const {
  const Listing<FigureDef>* listing = written(*catalog_, figure);
  return listing != nullptr ? listing->blueprint->member(listing->variant) : nullptr;
}

std::vector<std::shared_ptr<const FontDef>> SourceMap::fonts(const FigureDef& figure) const {
  std::vector<std::shared_ptr<const FontDef>> named;
  if (const Listing<FigureDef>* listing = written(*catalog_, figure)) {
    for (const auto& [name, font] : listing->fonts) named.push_back(font);
  }
  return named;
}

Result<std::shared_ptr<const FigureDef>> SourceMap::with_knobs(const FigureDef& member,
                                                               const Knobs& knobs) const {
  if (family(member) == nullptr) {
    return Error("figure " + in_quotes(member.name) +
                 " has no knobs: it was not built from a family");
  }
  const Listing<FigureDef>& listing = *written(*catalog_, member);
  Report report;
  Cost cost;
  std::optional<FigureDef> figure =
      FigureBuilder(*listing.blueprint, listing.fonts, report, cost).build(listing.variant, knobs);
  if (const std::optional<std::string> excess = cost.excess()) return Error(*excess);
  if (!figure || report.errors() > 0) return Error(format(report.diagnostics()));
  needs_of(*figure) = needs_of(member);
  return std::make_shared<const FigureDef>(std::move(*figure));
}

std::vector<const SourceFile*> SourceMap::files() const {
  std::vector<const SourceFile*> sources;
  for (const SharedFile& file : catalog_->files) {
    if (!file->is_pack) sources.push_back(&file->source);
  }
  return sources;
}

}  // namespace anima::detail
