#include <algorithm>
#include <cstring>
#include <map>
#include <string>
#include <utility>

#include "core/checksum.hpp"
#include "figure/model/sorted_indices.hpp"
#include "library/contents.hpp"
#include "library/pack_format.hpp"
#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

/// Bytes being written: always a whole number of words.
class Record {
 public:
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

  template <class T>
  Record& raw(std::span<const T> values) {
    if (!values.empty()) {
      bytes_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
    }
    bytes_.resize((bytes_.size() + 3) / 4 * 4);
    return *this;
  }

  template <class T>
  Record& word(T value) {
    const auto bits = static_cast<std::uint32_t>(value);
    return raw(std::span{&bits, 1});
  }

  Record& flags(std::initializer_list<bool> lowest_first) {
    std::uint32_t bits = 0;
    std::uint32_t bit = 1;
    for (const bool flag : lowest_first) bits |= std::exchange(bit, bit << 1) * (flag ? 1 : 0);
    return word(bits);
  }

  Record& numbers(std::initializer_list<float> values) {
    return raw(std::span{values.begin(), values.size()});
  }

  Record& time(Time value) {
    const std::int64_t ticks = value.ticks();
    return raw(std::span{&ticks, 1});
  }

  template <class T>
  Record& array(std::span<const T> values) {
    return word(values.size()).raw(values);
  }

  Record& text(std::string_view letters) { return array<char>(letters); }
  Record& record(const Record& inner) { return text(inner.bytes_); }
  Record& color(Color c) { return numbers({c.r, c.g, c.b, c.a}); }

  Record& fill(const Fill& paint) {
    word(paint.gradient).word(paint.count);
    for (std::size_t i = 0; i < paint.count; ++i) color(paint.colors[i]);
    return *this;
  }

  /// A count, then a record for each item, which `write(record, item)` fills.
  template <class Items, class Write>
  Record& list(const Items& items, Write write) {
    word(items.size());
    for (const auto& item : items) {
      Record inner;
      write(inner, item);
      record(inner);
    }
    return *this;
  }

 private:
  std::string bytes_;
};

/// One section's records, each distinct one kept once.
struct Table {
  std::uint32_t add(const Record& record) {
    const auto [known, added] = by_bytes.try_emplace(record.bytes(), by_bytes.size());
    if (added) records.record(record);
    return known->second;
  }

  Record records;
  std::map<std::string, std::uint32_t> by_bytes;
  std::map<const void*, std::uint32_t> by_address;
};

class Writer {
 public:
  template <class Def>
  void add_by_name(pack::Section section, const std::vector<std::shared_ptr<const Def>>& defs) {
    const auto by_name = [&](std::uint32_t a, std::uint32_t b) {
      return defs[a]->name < defs[b]->name;
    };
    for (const std::uint32_t i : sorted_indices(defs.size(), by_name)) add(section, defs[i].get());
  }

  [[nodiscard]] std::vector<std::byte> finish() const {
    Record whole;
    whole.raw<unsigned char>(pack::magic).word(0).word(pack::version).word(pack::version).word(0);
    for (std::size_t section = 0; section < tables_.size(); ++section) {
      const Table& table = tables_[section];
      whole.word(pack::section_tags[section]);
      whole.record(Record{}.word(table.by_bytes.size()).raw<char>(table.records.bytes()));
    }
    const std::span<const std::byte> written = std::as_bytes(std::span{whole.bytes()});
    std::vector<std::byte> bytes(written.begin(), written.end());
    pack::seal(bytes);
    return bytes;
  }

 private:
  template <class Def>
  std::uint32_t add(pack::Section section, const Def* def) {
    if (def == nullptr) return pack::none;
    Table& table = tables_[section];
    const auto [known, added] = table.by_address.try_emplace(def);
    if (added) known->second = table.add(encode(*def));
    return known->second;
  }

  static Record encode(const Outline& outline) {
    const OutlineData& data = OutlineAccess::data(outline);
    Record out;
    out.flags({data.rule == FillRule::evenodd, data.simple});
    out.numbers({data.bounds.min.x, data.bounds.min.y, data.bounds.max.x, data.bounds.max.y});
    out.numbers({data.radius, data.error});
    out.array(data.curves).array(data.curve_ends).array(data.points).array(data.point_ends);
    return out;
  }

  static Record encode(const ClipDef& clip) {
    Record out;
    out.text(clip.name).time(clip.duration).flags({clip.loop});
    out.list(clip.eases, [](Record& to, const EaseDef& ease) { to.text(ease.text); });
    out.list(clip.tracks, [](Record& to, const TrackDef& track) {
      to.text(track.part).word(track.channel).numbers({track.stagger}).flags({track.optional});
      to.word(track.keys.size());
      for (const KeyDef& key : track.keys) to.numbers({key.time, key.value}).word(key.ease);
    });
    out.list(clip.cues, [](Record& to, const CueDef& cue) {
      to.time(cue.time).text(cue.name).flags({cue.voice, cue.haptic, cue.burst});
    });
    return out;
  }

  static Record encode(const VoiceDef& voice) {
    Record out;
    out.text(voice.name).flags({voice.allow_fall, voice.noise.has_value()});
    out.numbers({voice.duration, voice.attack, voice.glide, voice.vibrato_hz, voice.vibrato_cents});
    out.list(voice.partials, [](Record& to, const PartialDef& partial) {
      to.numbers({partial.ratio, partial.gain, partial.decay, partial.detune, partial.delay});
      to.word(partial.wave);
    });
    if (const auto& noise = voice.noise) {
      out.numbers({noise->gain, noise->ratio, noise->q, noise->decay, noise->grains});
    }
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
    out.word(add(pack::outlines, &burst.outline)).word(burst.count);
    for (const Range range : {burst.life, burst.speed, burst.spin}) {
      out.numbers({range.low, range.high});
    }
    out.numbers({burst.spread, burst.direction, burst.gravity, burst.drag});
    if (burst.fill) out.fill(*burst.fill);
    return out;
  }

  Record encode(const FigureDef& figure) {
    Record out;
    out.text(figure.name).text(figure.title).text(figure.line);
    out.text(figure.family).text(figure.rarity);
    out.flags({figure.number.has_value(), figure.glow.has_value()});
    out.word(figure.number.value_or(0))
        .numbers({figure.pitch})
        .color(figure.glow.value_or(Color{}));
    out.word(add(pack::voices, figure.voice.get()));
    out.word(add(pack::haptics, figure.haptic.get()));
    out.word(add(pack::bursts, figure.burst.get()));
    out.word(figure.clips.size());
    for (const auto& clip : figure.clips) out.word(add(pack::clips, clip.get()));
    out.word(figure.outlines.size());
    for (const Outline& outline : figure.outlines) out.word(add(pack::outlines, &outline));
    out.list(figure.parts, [](Record& to, const PartDef& part) {
      to.text(part.name).word(part.copy).word(part.parent).word(part.outline);
      to.flags({part.pin, part.highlight});
      to.numbers({part.x, part.y, part.rotation, part.squash, part.scale, part.opacity});
      to.numbers({part.depth, part.lag}).fill(part.fill);
    });
    return out;
  }

  std::array<Table, pack::section_tags.size()> tables_;
};

}  // namespace

void pack::seal(std::span<std::byte> bytes) {
  const auto size = static_cast<std::uint32_t>(bytes.size());
  std::memcpy(&bytes[size_at], &size, sizeof size);
  const std::uint32_t sum = crc32(bytes.subspan(written_version_at));
  std::memcpy(&bytes[checksum_at], &sum, sizeof sum);
}

std::vector<std::byte> write_pack(const Contents& contents) {
  // A name belongs to the first record that has it, so what is listed goes in before what the
  // figures bring with them.
  Writer writer;
  writer.add_by_name(pack::clips, contents.clips);
  writer.add_by_name(pack::voices, contents.voices);
  writer.add_by_name(pack::haptics, contents.haptics);
  writer.add_by_name(pack::bursts, contents.bursts);
  writer.add_by_name(pack::figures, contents.figures);
  return writer.finish();
}

}  // namespace anima::detail
