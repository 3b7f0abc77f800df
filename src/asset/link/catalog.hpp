#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "asset/build/file_assets.hpp"

namespace anima::detail {

template <class Def>
struct Listing : Entry<Def> {
  const FileAssets* file = nullptr;
};

struct FigureListing : Listing<FigureDef> {
  /// Null in a pack.
  const Blueprint* blueprint = nullptr;
  std::size_t variant = 0;
  Cost cost{};
};

/// The names point into the catalog's files.
template <class Item>
using Names = std::unordered_map<std::string_view, Item>;

/// The assets of one load by name, with where each came from.
struct Catalog {
  /// By name.
  std::vector<SharedFile> files;
  /// The built-in library, which lies under any other.
  std::shared_ptr<const Catalog> base;

  Names<FigureListing> figures;
  Names<Listing<ClipDef>> clips;
  Names<Listing<VoiceDef>> voices;
  Names<Listing<BurstDef>> bursts;
  Names<Listing<HapticDef>> haptics;
  /// By name.
  std::vector<const Family*> families;

  /// Its own, or null.
  template <class Item>
  [[nodiscard]] const Item* own(Names<Item> Catalog::* kind, std::string_view name) const {
    const auto found = (this->*kind).find(name);
    return found != (this->*kind).end() ? &found->second : nullptr;
  }

  /// Its own, or else the base's, or null.
  template <class Item>
  [[nodiscard]] const Item* find(Names<Item> Catalog::* kind, std::string_view name) const {
    const Item* found = own(kind, name);
    return found != nullptr || !base ? found : base->own(kind, name);
  }

  /// The listing of that very definition, or null.
  template <class Item, class Def>
  [[nodiscard]] const Item* listing(Names<Item> Catalog::* kind, const Def& def) const {
    const Item* found = own(kind, def.name);
    if (found != nullptr && found->def.get() == &def) return found;
    return base ? base->listing(kind, def) : nullptr;
  }
};

}  // namespace anima::detail
