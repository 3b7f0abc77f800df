#include <algorithm>
#include <cstring>
#include <map>
#include <string>
#include <utility>

#include "core/checksum.hpp"
#include "core/features.hpp"
#include "core/spans.hpp"
#include "figure/model/signature.hpp"
#include "figure/model/sorted_indices.hpp"
#include "library/contents.hpp"
#include "library/pack/live_records.hpp"
#include "library/pack/look_records.hpp"
#include "library/pack/pack_format.hpp"
#include "library/pack/program_record.hpp"
#include "library/pack/record_writer.hpp"
#include "library/pack/text_records.hpp"
#include "library/schema/schema.hpp"
#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

using pack::Record;

static_assert(spans::all_of(schema::noise_keys, [](auto key) { return key.format == 1; }),
              "the noise shares its voice's record, so it has no list of named keys");

void append(std::vector<std::byte>& bytes, std::string_view more) {
  const std::span<const std::byte> added = std::as_bytes(std::span{more.data(), more.size()});
  bytes.insert(bytes.end(), added.begin(), added.end());
}

void write_names(Record& to, std::span<const std::string> names) {
  to.word(names.size());
  for (const std::string& name : names) to.text(name);
}

template <class WriteSignature>
void write_layer(Record& out, const LayerDef& layer, WriteSignature write_signature) {
  write_names(out.text(layer.name), layer.mask);
  write_program(out, layer.weight);
  out.list(layer.states, [&](Record& to, const StateDef& state) {
    to.text(state.name).word(state.points.size());
    for (const BlendPoint& point : state.points) to.numbers({point.at}).word(point.clip);
    for (const Program* each : {&state.by, &state.speed, &state.time}) write_program(to, *each);
    write_signature(to.flags({state.signature != nullptr}), state.signature.get());
    to.named_keys(schema::state, &state);
  });
  out.list(layer.transitions, [](Record& to, const TransitionDef& transition) {
    write_program(to.array<std::uint32_t>(transition.from).word(transition.to), transition.when);
    to.flags({transition.after_end}).time(transition.after).time(transition.fade);
    to.named_keys(schema::transition, &transition);
  });
  out.named_keys(schema::layer, &layer);
}

void write_constraint(Record& to, const ConstraintDef& constraint) {
  to.needs(2).word(constraint.part).word(constraint.target);
  to.numbers({constraint.limit.low, constraint.limit.high});
  to.named_keys(schema::constraint, &constraint);
}

class Writer;

/// One section's records, each distinct one listed once. It keeps how to encode them and not their
/// bytes, so that the finished pack is the only copy in memory.
struct Section {
  struct Entry {
    const void* def;
    Record (*encode)(Writer& writer, const void* def);
  };

  std::uint32_t add(const Entry& entry, const Record& record, Writer& writer) {
    const std::size_t hash = std::hash<std::string>{}(record.bytes());
    for (auto [at, end] = by_hash.equal_range(hash); at != end; ++at) {
      const Entry& other = in_order[at->second];
      if (other.encode(writer, other.def).bytes() == record.bytes()) return at->second;
    }
    in_order.push_back(entry);
    list_size += 4 + record.bytes().size();
    return by_hash.emplace(hash, in_order.size() - 1)->second;
  }

  void append_to(std::vector<std::byte>& bytes, std::uint32_t tag, Writer& writer) const {
    append(bytes, Record{}.word(tag).word(list_size).word(in_order.size()).bytes());
    for (const Entry& entry : in_order) {
      append(bytes, Record{}.record(entry.encode(writer, entry.def)).bytes());
    }
  }

  std::multimap<std::size_t, std::uint32_t> by_hash;
  std::map<const void*, std::uint32_t> by_address;
  std::vector<Entry> in_order;
  /// In bytes, with its count.
  std::size_t list_size = 4;
};

template <class Def>
struct SectionOf : Section {};

class Writer {
 public:
  template <class Def>
  void add_by_name(const Defs<Def>& defs) {
    const auto by_name = [&](std::uint32_t a, std::uint32_t b) {
      return defs[a]->name < defs[b]->name;
    };
    for (const std::uint32_t i : sorted_indices(defs.size(), by_name)) index_of(defs[i].get());
  }

  /// Empty if it would be over `most_bytes`.
  [[nodiscard]] std::vector<std::byte> finish(std::size_t most_bytes) {
    std::vector<std::pair<std::uint32_t, const Section*>> written{{pack::outlines_tag, &outlines_}};
    for_each_kind([&]<class Def>(AssetKind<Def> kind) {
      const Section& section = std::get<SectionOf<Def>>(sections_);
      if (kind.format == 1 || !section.in_order.empty()) {
        written.emplace_back(pack::tag(kind.tag), &section);
      }
    });
    std::size_t size = pack::header_size;
    for (const auto& [tag, section] : written) size += 8 + section->list_size;

    std::vector<std::byte> bytes;
    if (size > most_bytes) return bytes;
    bytes.reserve(size);
    Record header;
    header.raw<unsigned char>(pack::magic).word(0);
    header.word(std::max(format_, has_extras_ ? 2 : 1)).word(format_).word(0);
    append(bytes, header.bytes());
    for (const auto& [tag, section] : written) section->append_to(bytes, tag, *this);
    pack::seal(bytes);
    return bytes;
  }

 private:
  /// Adds its record unless that is there already.
  template <class Def>
  std::uint32_t index_in(Section& section, const Def* def) {
    if (def == nullptr) return pack::none;
    const auto [known, added] = section.by_address.try_emplace(def);
    if (!added) return known->second;
    const Record record = encode(*def);
    format_ = std::max(format_, record.format());
    const auto again = [](Writer& writer, const void* same) {
      return writer.encode(*static_cast<const Def*>(same));
    };
    return known->second = section.add({def, again}, record, *this);
  }

  template <class Def>
  std::uint32_t index_of(const Def* def) {
    if (def != nullptr) format_ = std::max(format_, kind_of<Def>.format);
    return index_in(std::get<SectionOf<Def>>(sections_), def);
  }

  std::uint32_t index_of(const Outline* outline) { return index_in(outlines_, outline); }

  static Record encode(const Outline& outline) {
    const OutlineData& data = OutlineAccess::data(outline);
    Record out;
    out.flags({data.rule == FillRule::evenodd, data.simple});
    out.numbers({data.bounds.min.x, data.bounds.min.y, data.bounds.max.x, data.bounds.max.y});
    out.numbers({data.radius, data.error});
    out.array(data.curves).array(data.curve_ends).array(data.points).array(data.point_ends);
    return out;
  }

  void add_signature([[maybe_unused]] Record& to, [[maybe_unused]] const Signature* signature) {
    if constexpr (built_with_live_sound) {
      if (signature == nullptr) return;
      write_signature(to, *signature,
                      {index_of(signature->voice.get()), index_of(signature->haptic.get()),
                       index_of(signature->burst.get())});
    }
  }

  Record encode(const ClipDef& clip) {
    Record out;
    out.text(clip.name).time(clip.duration).flags(schema::clip, &clip);
    out.list(clip.eases, [](Record& to, const EaseDef& ease) { to.text(ease.text); });
    out.list(clip.tracks, [](Record& to, const TrackDef& track) {
      to.needs(info_of(track.channel).format);
      to.values(schema::track, &track).flags(schema::track, &track).word(track.keys.size());
      for (const KeyDef& key : track.keys) to.numbers({key.time, key.value}).word(key.ease);
      if constexpr (built_with_morphs) pack::write_track_target(to, track);
      to.named_keys(schema::track, &track);
    });
    out.list(clip.cues, [&](Record& to, const CueDef& cue) {
      to.time(cue.time).text(cue.name).flags(
          {cue.voice, cue.haptic, cue.burst, cue.signature != nullptr});
      add_signature(to, cue.signature.get());
      to.named_keys(schema::cue, &cue);
    });
    out.named_keys(schema::clip, &clip);
    return out;
  }

  static Record encode(const VoiceDef& voice) {
    Record out;
    out.text(voice.name)
        .flags(schema::voice, &voice, {voice.noise.has_value(), voice.live != nullptr});
    out.values(schema::voice, &voice).numbers({voice.vibrato_hz, voice.vibrato_cents});
    out.list(voice.partials, [](Record& to, const PartialDef& partial) {
      to.values(schema::partial, &partial).named_keys(schema::partial, &partial);
    });
    if (voice.noise) out.values(schema::noise, &*voice.noise);
    if constexpr (built_with_live_sound) {
      if (voice.live) pack::write_live(out, *voice.live);
    }
    out.named_keys(schema::voice, &voice);
    return out;
  }

  static Record encode(const HapticDef& haptic) {
    Record out;
    out.text(haptic.name).list(haptic.pulses, [](Record& to, const Pulse& pulse) {
      to.time(pulse.time).numbers({pulse.strength}).time(pulse.duration);
    });
    return out;
  }

  Record encode(const BurstDef& burst) {
    Record out;
    out.text(burst.name).flags({burst.fill.has_value()});
    out.word(index_of(&burst.outline)).values(schema::burst, &burst);
    if (burst.fill) out.fill(*burst.fill);
    out.named_keys(schema::burst, &burst);
    return out;
  }

  Record encode(const MachineDef& machine) {
    Record out;
    out.text(machine.name).list(machine.inputs, [](Record& to, const InputDef& input) {
      to.text(input.name).numbers({input.initial}).flags({input.trigger});
    });
    write_names(out, machine.clips);
    const auto add = [&](Record& to, const Signature* signature) { add_signature(to, signature); };
    out.list(machine.layers,
             [&](Record& to, const LayerDef& layer) { write_layer(to, layer, add); });
    out.named_keys(schema::machine, &machine);
    return out;
  }

  Record encode([[maybe_unused]] const FontDef& font) {
    if constexpr (built_with_text) {
      return pack::font_record(font, [&](const Outline* glyph) { return index_of(glyph); });
    }
    return {};
  }

  Record encode(const FigureDef& figure) {
    Record out;
    out.text(figure.name).text(figure.title).text(figure.line);
    out.text(figure.family).text(figure.rarity);
    out.flags({figure.number.has_value(), figure.glow.has_value(), !figure.paints.empty(),
               figure.machine != nullptr, !figure.constraints.empty(), figure.texts != nullptr,
               figure.looks != nullptr});
    out.word(figure.number.value_or(0)).numbers({figure.pitch});
    out.color(figure.glow.value_or(Color{}));
    out.word(index_of(figure.voice.get()));
    out.word(index_of(figure.haptic.get()));
    out.word(index_of(figure.burst.get()));
    out.word(figure.clips.size());
    for (const auto& clip : figure.clips) out.word(index_of(clip.get()));
    out.word(figure.outlines.size());
    for (const Outline& outline : figure.outlines) out.word(index_of(&outline));
    out.list(figure.parts, [](Record& to, const PartDef& part) {
      to.text(part.name).word(part.copy).word(part.parent).word(part.outline);
      to.flags(schema::part, &part).values(schema::part, &part).fill(part.fill);
      to.named_keys(schema::part, &part);
    });
    if (!figure.paints.empty()) {
      has_extras_ = true;
      write_names(out, figure.paints);
      out.word(figure.paint_uses.size());
      for (const PaintUse& use : figure.paint_uses)
        out.word(use.paint).word(use.part).word(use.stop);
    }
    if (figure.machine) out.word(index_of(figure.machine.get()));
    if (!figure.constraints.empty()) out.list(figure.constraints, write_constraint);
    if constexpr (built_with_text) {
      const auto font_index = [&](const FontDef* font) { return index_of(font); };
      if (figure.texts) pack::write_texts(out, *figure.texts, font_index);
    }
    if (built_with_looks && figure.looks) {
      has_extras_ = true;
      pack::write_looks(out, figure);
    }
    out.named_keys(schema::figure, &figure);
    return out;
  }

  Section outlines_;
  PerKind<SectionOf> sections_;
  /// The least that what has been added needs.
  int format_ = 1;
  /// The names of paints and the sizes of boxes are format 2's, but a reader of format 1 loses
  /// nothing by skipping them.
  bool has_extras_ = false;
};

}  // namespace

void pack::seal(std::span<std::byte> bytes) {
  const auto size = static_cast<std::uint32_t>(bytes.size());
  std::memcpy(&bytes[size_at], &size, sizeof size);
  const std::uint32_t sum = crc32(bytes.subspan(written_version_at));
  std::memcpy(&bytes[checksum_at], &sum, sizeof sum);
}

std::vector<std::byte> write_pack(const Contents& contents) {
  return pack::write_within(contents, SIZE_MAX);
}

std::vector<std::byte> pack::write_within(const Contents& contents, std::size_t most_bytes) {
  // A name belongs to the first record that has it, so what is listed goes in before what later
  // kinds, or the cues of clips, bring with them.
  Writer writer;
  if constexpr (built_with_live_sound) {
    writer.add_by_name(contents.voices);
    writer.add_by_name(contents.haptics);
    writer.add_by_name(contents.bursts);
  }
  for_each_kind([&](auto kind) { writer.add_by_name(contents.*kind.defs); });
  return writer.finish(most_bytes);
}

}  // namespace anima::detail
