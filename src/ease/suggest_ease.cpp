#include "ease/suggest_ease.hpp"

#include "core/text.hpp"

namespace anima::detail {
namespace {

// Each entry is `spelling=ours`, or one word where the two are the same.

/// Families that have an in, an out and an in-out, as we, GSAP, tween.js, D3 and Godot name them.
constexpr std::string_view families =
    "quad cubic quart quint sine expo circ back elastic bounce poly linear "
    "quadratic=quad quartic=quart quintic=quint sinusoidal=sine sin=sine exponential=expo exp=expo "
    "circular=circ circle=circ power0=linear power1=quad power2=cubic power3=quart power4=quint "
    "strong=quint ";

/// Whole names. `swing` is jQuery's.
constexpr std::string_view whole_names =
    "anticipate hold overshoot settle sigmoid spring ease easein=ease-in easeout=ease-out "
    "easeinout=ease-in-out stepstart=step-start stepend=step-end steps=steps(n) "
    "stepped=steps(n) steppedease=steps(n) cubicbezier=cubic-bezier(x1,y1,x2,y2) "
    "bezier=cubic-bezier(x1,y1,x2,y2) none=linear swing=in_out_sine ";

/// The entry of `table` that `word` is, or else the only one that it is a slip for.
std::string_view look_up(std::string_view word, std::string_view table) {
  // One slip turns a short word into a different word, as "slow" into "slot".
  const std::size_t most_slips = word.size() < 3 ? 0 : word.size() < 8 ? 1 : 2;
  std::size_t least = most_slips + 1;
  std::string_view best;
  while (!table.empty()) {
    std::string_view ours = front(table, table.find(' '));
    table.remove_prefix(ours.size() + 1);
    const std::string_view spelling = front(ours, ours.find('='));
    if (spelling.size() < ours.size()) ours.remove_prefix(spelling.size() + 1);
    const std::size_t slips = word == spelling ? 0 : edits(word, spelling);
    if (slips < least) {
      best = ours;
      least = slips;
    } else if (slips == least && ours != best) {
      best = {};
    }
  }
  return best;
}

/// Takes `part` off either end of `word`, if it is there.
bool take_part(std::string_view& word, std::string_view part) {
  const bool first = word.starts_with(part);
  const bool last = !first && word.ends_with(part);
  if (first) word.remove_prefix(part.size());
  if (last) word.remove_suffix(part.size());
  return first || last;
}

std::string in_family(std::string_view word) {
  for (const std::string_view filler : {"easing", "ease", "trans"}) take_part(word, filler);
  // Qt and Godot have curves that go out and then in, and we have none.
  if (take_part(word, "outin")) return {};
  // With no mode it is "out", as in GSAP. The "in" at the end of D3's "sin" is none.
  const std::string_view mode = take_part(word, "inout")                  ? "in_out_"
                                : take_part(word, "out") || word == "sin" ? "out_"
                                : take_part(word, "in")                   ? "in_"
                                                                          : "out_";
  for (const std::string_view filler : {"none", "ease"}) take_part(word, filler);
  const std::string_view family = look_up(word, families);
  return std::string(family.empty() || family == "linear" ? "" : mode) += family;
}

}  // namespace

std::string suggest_ease(std::string_view word, std::string_view arguments) {
  std::string name{look_up(word, whole_names)};
  if (name.empty()) name = in_family(word);
  // Other libraries' arguments to these give a curve that ours is not.
  const bool reshaped = name.ends_with("elastic") || name.ends_with("back");
  return reshaped && !arguments.empty() ? std::string{} : name;
}

}  // namespace anima::detail
