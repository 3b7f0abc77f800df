// Reads and checks a figure's record: its parts, and what format 2 puts after them.

#include <algorithm>

#include "core/features.hpp"
#include "library/pack/look_records.hpp"
#include "library/pack/pack_format.hpp"
#include "library/pack/pack_keys.hpp"
#include "library/pack/pack_records.hpp"
#include "library/pack/text_records.hpp"
#include "library/schema/figure_keys.hpp"

namespace anima::detail::pack {
namespace {

void read_part(Cursor& in, const FigureDef& figure, PartDef& part) {
  part.name = in.text();
  part.copy = in.index(max_parts, "a part's copy");
  part.parent = in.index(figure.parts.size(), "a part's parent");
  part.outline = in.index(figure.outlines.size(), "a part's outline");
  KeyReader keys = keys_of<schema::part>(in, &part);
  keys.flags();
  keys.values();
  part.fill = read_fill(in);
  keys.named_keys();
}

void check_hierarchy(Cursor& in, std::span<const PartDef> parts) {
  in.require(!parts.empty() && parts.front().parent < 0, "the first part", "is not a root");
  for (std::size_t part = 1; part < parts.size() && in.ok(); ++part) {
    int at = static_cast<int>(part);
    for (int levels = 0; at > 0 && levels < max_hierarchy_levels; ++levels) at = parts[at].parent;
    in.require(at >= 0, "a part", "has no parent");
    in.require(at == 0, "a part", "is its own ancestor, or lies over 256 levels deep");
  }
}

template <class Def>
std::shared_ptr<const Def> read_link(Cursor& in, const Defs<Def>& to, const char* what) {
  const int index = in.index(to.size(), what);
  return index < 0 ? nullptr : to[index];
}

void read_paints(Cursor& in, FigureDef& figure) {
  set_size(figure.paints, in.count(4, "the number of paints"));
  for (std::string& name : figure.paints) name = in.text();
  set_size(figure.paint_uses, in.count(12, "the number of uses of paints"));
  int before = -1;
  for (PaintUse& use : figure.paint_uses) {
    use.paint = in.below(figure.paints.size(), "a paint's index");
    use.part = in.index(figure.parts.size(), "a paint's part");
    in.require(use.part >= before && (use.part >= 0 || figure.glow), "a paint's part");
    before = use.part;
    use.stop = in.index(use.part < 0 ? 0 : figure.parts[use.part].fill.count, "a paint's stop");
  }
}

#ifdef ANIMA_WITHOUT_MACHINES

void read_machine_link(Cursor& in, const Tables& /*tables*/, FigureDef& /*figure*/) {
  in.refuse_feature("machines");
}

#else

void read_machine_link(Cursor& in, const Tables& tables, FigureDef& figure) {
  figure.machine = read_link(in, tables.machines, "the machine's index");
  in.require(figure.machine != nullptr, "the machine's index");
  in.require(figure.clips.size() <= max_figure_clips, "the number of clips", "is over the limit");
  if (!in.ok()) return;
  for (const std::string& name : figure.machine->clips) {
    const auto named = [&](const auto& clip) { return clip->name == name; };
    in.require(std::any_of(figure.clips.begin(), figure.clips.end(), named),
               "a clip of its machine", "is not among its own");
  }
}

#endif

#ifdef ANIMA_WITHOUT_CONSTRAINTS

void read_constraints(Cursor& in, FigureDef& /*figure*/) { in.refuse_feature("constraints"); }

#else

void read_constraint(Cursor& in, std::span<const PartDef> parts, ConstraintDef& constraint) {
  constraint.part = static_cast<int>(in.below(parts.size(), "a constraint's part"));
  constraint.target = static_cast<int>(in.below(parts.size(), "a constraint's target"));
  constraint.limit.low = in.number("a constraint's limit", -180, 180);
  constraint.limit.high = in.number("a constraint's limit", constraint.limit.low, 180);
  keys_of<schema::constraint>(in, &constraint).named_keys();
  if (!in.ok()) return;
  const int highest = highest_turned(constraint, parts);
  in.require(highest >= 0, "a constraint's chain");
  in.require(!is_carried_by(constraint.target, highest, parts), "a constraint",
             "turns its own target");
}

void read_constraints(Cursor& in, FigureDef& figure) {
  int turns = 0;
  read_list(in, figure.constraints, 16, "the number of constraints", max_constraint_turns,
            [&](Cursor& from, ConstraintDef& constraint) {
              read_constraint(from, figure.parts, constraint);
              if (from.ok()) turns += turns_of(constraint);
            });
  in.require(turns <= max_constraint_turns, "the number of turned parts", "is over the limit");
}

#endif

}  // namespace

void read_record(Cursor& in, const Tables& tables, FigureDef& figure) {
  figure.name = in.name();
  for (std::string* text : {&figure.title, &figure.line, &figure.family, &figure.rarity}) {
    *text = in.text();
  }
  const std::uint32_t flags = in.word();
  const auto number = static_cast<std::int32_t>(in.word());
  figure.pitch = in.number("the pitch", voice_ranges::pitch.low, voice_ranges::pitch.high);
  const Color glow = read_color(in);
  if (bit(flags, 0)) figure.number = number;
  if (bit(flags, 1)) figure.glow = glow;
  figure.voice = read_link(in, tables.voices, "the voice's index");
  figure.haptic = read_link(in, tables.haptics, "the haptic's index");
  figure.burst = read_link(in, tables.bursts, "the burst's index");
  set_size(figure.clips, in.count(4, "the number of clips"));
  for (auto& clip : figure.clips) {
    clip = read_link(in, tables.clips, "a clip's index");
    in.require(clip != nullptr, "a clip's index");
  }
  set_size(figure.outlines, in.count(4, "the number of outlines", 2 * max_parts));
  for (Outline& outline : figure.outlines) outline = read_outline_link(in, tables);
  read_list(in, figure.parts, 76, "the number of parts", max_parts,
            [&](Cursor& from, PartDef& part) { read_part(from, figure, part); });
  check_hierarchy(in, figure.parts);
  if (bit(flags, 2)) read_paints(in, figure);
  if (bit(flags, 3)) read_machine_link(in, tables, figure);
  if (bit(flags, 4)) read_constraints(in, figure);
  if constexpr (built_with_text) {
    if (bit(flags, 5)) read_texts(in, tables, figure);
  }
  if (bit(flags, 6)) read_looks(in, figure);
  keys_of<schema::figure>(in, &figure).named_keys();
}

}  // namespace anima::detail::pack
