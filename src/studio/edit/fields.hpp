#pragma once

// The values of a figure's TOML that the studio offers a slider or a colour picker for. Which
// keys they are, with their sliders and defaults, comes from the tables in library/schema.

#include <anima/core/color.hpp>

#include <string>
#include <variant>
#include <vector>

#include "asset/load/source_map.hpp"
#include "library/schema/key.hpp"

namespace anima::studio {

/// A number, or a colour whose alpha is to stay as it is.
using NewValue = std::variant<double, Color>;

/// A value that a person has set.
struct Edit {
  std::string figure;
  /// A `Field::id`.
  std::string field;
  NewValue value;
};

struct Field {
  /// Names its place in the TOML, whichever figure it is reached through.
  std::string id;
  /// Its key, and for an element of a list that element's meaning.
  std::string label;
  /// What a knob does in its family, and what the key means in the format.
  std::string hint{};
  std::string_view help{};
  /// An expression or a paint's name is only shown.
  std::variant<double, Color, std::string> value;
  detail::schema::Slider slider{};
  detail::Origin table;
  /// Empty when the key was left out.
  detail::Origin written;

  [[nodiscard]] bool editable() const;
  /// Its value as the studio would write it. It must be editable.
  [[nodiscard]] std::string present_toml() const;
  [[nodiscard]] Result<std::string> toml_for(const NewValue& wanted) const;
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
