#pragma once

// The values of a figure's TOML that the studio offers a slider or a colour picker for.

#include <anima/core/color.hpp>

#include <string>
#include <variant>
#include <vector>

#include "asset/load/source_map.hpp"

namespace anima::studio {

/// What a slider spans at first. The loader decides what is allowed.
struct Sweep {
  double low = 0;
  double high = 1;
  double step = 0.01;
};

struct Field {
  /// Names its place in the TOML, whichever figure it is reached through.
  std::string id;
  /// Its key, and for an element of a list that element's meaning.
  std::string label;
  std::string hint{};
  /// An expression or a paint's name is only shown.
  std::variant<double, Color, std::string> value;
  Sweep sweep{};
  detail::Origin table;
  /// Empty when the key was left out.
  detail::Origin written;

  [[nodiscard]] bool editable() const;
};

struct FieldGroup {
  std::string title;
  std::string note{};
  std::vector<Field> fields{};
};

/// A member's knobs, and a figure's colours.
[[nodiscard]] std::vector<FieldGroup> figure_fields(const detail::SourceMap& sources,
                                                    const detail::FigureDef& figure);
[[nodiscard]] std::vector<FieldGroup> part_fields(const detail::SourceMap& sources,
                                                  const detail::FigureDef& figure, int part);
/// The figure's pitch, and its voice's numbers.
[[nodiscard]] std::vector<FieldGroup> voice_fields(const detail::SourceMap& sources,
                                                   const detail::FigureDef& figure);

/// Among all of those, the editable one with that id.
[[nodiscard]] Result<Field> find_field(const detail::SourceMap& sources,
                                       const detail::FigureDef& figure, std::string_view id);

}  // namespace anima::studio
