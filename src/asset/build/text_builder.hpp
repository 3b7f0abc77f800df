#pragma once

// A step of building a figure: outlines its `text` parts in the fonts that they name, and lists
// those that a game may set.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "asset/diagnostics/cost.hpp"
#include "asset/read/blueprint.hpp"
#include "figure/model/text_parts.hpp"

namespace anima::detail {

/// Each `[[font]]` that a blueprint's parts name. One that is not there is null.
using NamedFonts = std::map<std::string, std::shared_ptr<const FontDef>, std::less<>>;

/// Its calls take a part whose shape is a text, and the values of that shape's numbers.
class TextBuilder {
 public:
  TextBuilder(const NamedFonts& fonts, Cost& cost) : fonts_(fonts), cost_(cost) {}

  /// One, or if it is split one for each copy.
  [[nodiscard]] Result<std::vector<Outline>> outlines(const PartPlan& plan,
                                                      std::span<const float> values);
  /// Lists the figure's part at `index` if a game may set its text.
  void add(const PartPlan& plan, std::span<const float> values, int index, const Faults& faults);
  /// Gives what has been listed, or null, and begins again.
  [[nodiscard]] std::shared_ptr<const TextParts> take();

 private:
  const NamedFonts& fonts_;
  Cost& cost_;
  TextParts settable_;
  std::uint64_t points_ = 0;
};

}  // namespace anima::detail
