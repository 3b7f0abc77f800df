#pragma once

// The definitions that a library is made of, and the list of their kinds. The loader and the pack
// reader make `Contents`; a `Library` bakes them, and `write_pack` stores them.

#include <anima/library/library.hpp>

#include <cstddef>
#include <forward_list>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "figure/model/figure_def.hpp"
#include "figure/model/text_parts.hpp"

namespace anima::detail {

template <class Def>
using Defs = std::vector<std::shared_ptr<const Def>>;

/// Assets whose names are unique within a kind. A figure also holds what it needs by pointer, and
/// that need not be here: a built-in figure keeps its own clip when a user's takes the name.
struct Contents {
  Defs<FigureDef> figures;
  Defs<ClipDef> clips;
  Defs<VoiceDef> voices;
  Defs<BurstDef> bursts;
  Defs<HapticDef> haptics;
  Defs<MachineDef> machines;
  Defs<FontDef> fonts;
};

template <class Definition>
struct AssetKind {
  using Def = Definition;

  /// Its key in a file, and what messages call it.
  const char* noun;
  /// The four letters of its section in a pack.
  const char* tag;
  Defs<Def> Contents::* defs;
  /// The format that brought it.
  int format = 1;
};

/// The only list of the kinds, in the order of a pack: each refers only to those before it. A new
/// one also needs its keys in library/schema, a `read_asset` for TOML, and a `read_record` and an
/// `encode` for the pack.
inline constexpr std::tuple asset_kinds{
    AssetKind<ClipDef>{"clip", "CLIP", &Contents::clips},
    AssetKind<VoiceDef>{"voice", "VOIC", &Contents::voices},
    AssetKind<HapticDef>{"haptic", "HAPT", &Contents::haptics},
    AssetKind<BurstDef>{"burst", "BRST", &Contents::bursts},
    AssetKind<MachineDef>{"machine", "MACH", &Contents::machines, 2},
    AssetKind<FontDef>{"font", "FONT", &Contents::fonts, 2},
    AssetKind<FigureDef>{"figure", "FIGR", &Contents::figures},
};

template <class Def>
inline constexpr AssetKind<Def> kind_of = std::get<AssetKind<Def>>(asset_kinds);

/// Calls `visit(kind)` for each `AssetKind`.
template <class Visit>
constexpr void for_each_kind(Visit visit) {
  std::apply([&](auto... kinds) { (visit(kinds), ...); }, asset_kinds);
}

template <template <class> class Of, class... Def>
std::tuple<Of<Def>...> one_for_each(std::tuple<AssetKind<Def>...>);

/// A tuple that has an `Of<Def>` for each kind.
template <template <class> class Of>
using PerKind = decltype(one_for_each<Of>(asset_kinds));

/// The members in which a figure holds other assets, to compare or copy as one.
template <class Figure>
[[nodiscard]] auto needs_of(Figure& figure) {
  return std::tie(figure.clips, figure.voice, figure.haptic, figure.burst, figure.machine);
}

/// Calls `visit(pointer)` for each of those assets, and for the font of each text that a game may
/// set; a pointer may be null.
template <class Visit>
void for_each_need(const FigureDef& figure, Visit visit) {
  const auto visit_all = [&](const auto& clips, const auto&... others) {
    for (const auto& clip : clips) visit(clip);
    (visit(others), ...);
  };
  std::apply(visit_all, needs_of(figure));
  if (!figure.texts) return;
  for (const TextPart& text : figure.texts->parts) visit(text.font);
}

class Baker;

/// Takes over what a game may still point at, so that a reload can overwrite a baked figure.
class Recycler {
 public:
  /// Moves `fresh` over `old`, unless that is null and `fresh` is the first with its name.
  virtual void keep_borrowed(FigureData& fresh, FigureData* old) = 0;
  /// After each assignment, with all of the library's baked figures.
  virtual void finish(Baker& baker, const std::forward_list<FigureData>& figures) = 0;

 protected:
  ~Recycler() = default;
};

/// The engine's own way into a library.
struct LibraryAccess {
  /// Makes `library` hold `listed`, and find a name in `fallback` when `listed` lacks it. Handles
  /// given out earlier follow their names to the new data, and one whose name has gone keeps the
  /// old. A definition that the library holds already, by pointer, is not built again. Replaced
  /// figures stay in memory, unless every assignment is given the same `recycler`.
  static void assign(Library& library, Contents listed, const Contents& fallback = {},
                     Recycler* recycler = nullptr);

  /// The library must not have been moved from.
  [[nodiscard]] static const Contents& listed(const Library& library);
};

/// `contents`, and all that its figures need, as a pack.
[[nodiscard]] std::vector<std::byte> write_pack(const Contents& contents);

/// Whether `bytes` begin as a pack does.
[[nodiscard]] bool is_pack(std::span<const std::byte> bytes);

/// The definitions borrow `bytes`.
[[nodiscard]] Result<Contents> read_pack(std::span<const std::byte> bytes);

}  // namespace anima::detail
