#include "asset/diagnostics/equivalents.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace anima::detail {
namespace {

struct Equivalent {
  std::string_view ours;
  /// Each with a space before and after it.
  std::string_view theirs;
};

/// Of two that would fit, the earlier is offered.
constexpr std::array equivalents{
    Equivalent{"fill", " color colour paint "},
    Equivalent{"opacity", " alpha "},
    Equivalent{"rotation", " angle rotate rot "},
    Equivalent{"depth", " z z_index zindex layer order "},
    Equivalent{"x", " translate_x translatex "},
    Equivalent{"y", " translate_y translatey "},
    Equivalent{"name", " id "},
    Equivalent{"part", " bone bones target "},
    Equivalent{"clip", " animation animations "},
    Equivalent{"clips", " animation animations "},
    Equivalent{"voice", " sound sounds "},
    Equivalent{"duration", " length time "},
    Equivalent{"loop", " repeat looping "},
    Equivalent{"channel", " property "},
    Equivalent{"keys", " keyframes frames "},
    Equivalent{"cue", " event events marker "},
    Equivalent{"orb", " circle disc ellipse oval "},
    Equivalent{"shard", " polygon star triangle "},
    Equivalent{"ribbon", " line polyline "},
    Equivalent{"capsule", " pill "},
    Equivalent{"box", " rect rectangle square "},
    Equivalent{"corner", " radius rx border_radius corner_radius "},
    Equivalent{"stroke_width", " line_width linewidth strokewidth "},
    Equivalent{"cap", " stroke_linecap linecap line_cap "},
    Equivalent{"join", " stroke_linejoin linejoin line_join "},
    Equivalent{"miter_limit", " stroke_miterlimit "},
    Equivalent{"dash", " stroke_dasharray dasharray dashes "},
    Equivalent{"dash_offset", " stroke_dashoffset "},
    Equivalent{"pivot", " anchor origin transform_origin "},
    Equivalent{"skew", " shear skew_x "},
    Equivalent{"mask", " clip clip_path matte "},
    Equivalent{"blend", " blend_mode mix_blend_mode "},
    Equivalent{"forms", " morphs blend_shapes shape_keys "},
    Equivalent{"text", " label string content "},
    Equivalent{"size", " font_size fontsize "},
    Equivalent{"font", " font_family typeface "},
    Equivalent{"align", " text_align text_anchor justify "},
    Equivalent{"spacing", " letter_spacing tracking "},
    Equivalent{"line_height", " leading line_spacing "},
    Equivalent{"characters", " chars glyphs charset "},
    Equivalent{"gain", " volume amplitude "},
    Equivalent{"pitch", " frequency freq "},
    Equivalent{"saw", " sawtooth "},
    Equivalent{"mix", " lerp "},
    Equivalent{"inputs", " parameters params "},
    Equivalent{"when", " condition if "},
    Equivalent{"fade", " duration mix "},
    Equivalent{"add", " additive "},
    Equivalent{"replace", " override "},
    Equivalent{"aim", " look_at lookat "},
};

}  // namespace

std::string_view equivalent_of(std::string_view word, std::span<const std::string_view> choices) {
  const std::string spaced = ' ' + std::string(word) + ' ';
  for (const auto& [ours, theirs] : equivalents) {
    if (theirs.find(spaced) == std::string_view::npos) continue;
    if (std::find(choices.begin(), choices.end(), ours) != choices.end()) return ours;
  }
  return {};
}

}  // namespace anima::detail
