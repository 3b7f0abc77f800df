#include <algorithm>
#include <cstring>
#include <string>
#include <type_traits>

#include "core/checksum.hpp"
#include "core/new_shared.hpp"
#include "core/text.hpp"
#include "figure/model/sorted_indices.hpp"
#include "library/pack/live_records.hpp"
#include "library/pack/pack_format.hpp"
#include "library/pack/pack_records.hpp"
#include "library/pack/text_records.hpp"
#include "library/schema/limits.hpp"

namespace anima {
namespace detail {
namespace {

using pack::Cursor;

/// A copy of a pack whose bytes did not start on a word's boundary; otherwise null.
using Realigned = std::shared_ptr<const std::vector<float>>;

std::uint32_t word_at(std::span<const std::byte> bytes, std::size_t at) {
  std::uint32_t word = 0;
  std::memcpy(&word, &bytes[at], sizeof word);
  return word;
}

Error sentence(const char* start, std::int64_t first, const char* middle, std::int64_t second) {
  return Error{concatenated({start, std::to_string(first), middle, std::to_string(second)})};
}

Result<void> check_header(std::span<const std::byte> bytes) {
  if (bytes.empty()) return Error{"the pack is empty"};
  if (std::memcmp(bytes.data(), pack::magic.data(), std::min(bytes.size(), pack::magic.size())) !=
      0) {
    return Error{"this is not an Anima pack"};
  }
  if (bytes.size() < pack::header_size) return Error{"the pack is cut short inside its header"};
  const std::uint32_t needed = word_at(bytes, pack::needed_version_at);
  if (needed > std::uint32_t{latest_format}) {
    return sentence("the pack is too new: it needs format ", needed,
                    ", and this Anima reads format ", latest_format);
  }
  const std::uint32_t size = word_at(bytes, pack::size_at);
  if (size != bytes.size()) {
    return sentence(
        size > bytes.size() ? "the pack is cut short: it has " : "the pack is too long: it has ",
        bytes.size(), " bytes, and its header says ", size);
  }
  if (crc32(bytes.subspan(pack::written_version_at)) != word_at(bytes, pack::checksum_at)) {
    return Error{"the pack is damaged: its checksum does not match"};
  }
  return {};
}

class Reader {
 public:
  explicit Reader(Realigned copy) : copy_(std::move(copy)) {}

  Result<Contents> read(std::span<const std::byte> sections) {
    Cursor in{sections, fault_};
    while (in.ok() && !in.at_end()) read_section(in);
    if (built_with_live_sound && in.ok()) link_signatures(in, tables_);
    if (!in.ok()) return Error{std::move(fault_.message)};

    const std::size_t figures = tables_.figures.size();
    for_each_kind([&](auto kind) { keep_first_of_each_name(tables_.*kind.defs); });
    if (tables_.figures.size() < figures) {
      return Error{"the pack is not valid: two figures have the same name"};
    }
    return Contents{std::move(static_cast<Contents&>(tables_))};
  }

 private:
  /// One whose tag is not known is a later format's, and is skipped.
  void read_section(Cursor& in) {
    fault_ = {{}, "the list of sections", {}};
    const std::uint32_t tag = in.word();
    Cursor records = in.record();
    int place = 0;
    if (tag == pack::outlines_tag && open_section(in, place, "an outline")) {
      read_list(records, tables_.outlines, 44, "the number of records", pack::none,
                [&](Cursor& from, Outline& to) { read_record(from, tables_, to); });
    }
    for_each_kind([&](auto kind) {
      ++place;
      if (tag == pack::tag(kind.tag) && open_section(in, place, kind.noun)) {
        read_assets(records, tables_.*kind.defs);
      }
    });
  }

  /// `place` is the section's in the order of a pack.
  bool open_section(Cursor& in, int place, const char* noun) {
    in.require(place > last_place_, "a section", "is repeated or out of order");
    last_place_ = place;
    fault_.kind = noun;
    return in.ok();
  }

  template <class Def>
  void read_assets(Cursor& in, Defs<Def>& assets) {
    struct Owner {
      Def def;
      Realigned copy;
    };
    const std::size_t most = std::is_same_v<Def, FigureDef> ? max_figures : pack::none;
    read_list(in, assets, 8, "the number of records", most,
              [&](Cursor& from, std::shared_ptr<const Def>& asset) {
                const auto owner = new_shared<Owner>();
                owner->copy = copy_;
                read_record(from, tables_, owner->def);
                asset = {owner, &owner->def};
              });
  }

  template <class Def>
  static void keep_first_of_each_name(Defs<Def>& assets) {
    const auto by_name = [&](std::uint32_t a, std::uint32_t b) {
      return assets[a]->name < assets[b]->name;
    };
    Defs<Def> kept(assets.size());
    std::size_t count = 0;
    for (const std::uint32_t i : sorted_indices(assets.size(), by_name)) {
      if (count == 0 || kept[count - 1]->name != assets[i]->name) kept[count++] = assets[i];
    }
    while (kept.size() > count) kept.pop_back();
    assets.swap(kept);
  }

#ifdef ANIMA_WITHOUT_MACHINES
  static void read_assets(Cursor& in, Defs<MachineDef>& /*assets*/) {
    in.refuse_feature("machines");
  }
  static void keep_first_of_each_name(Defs<MachineDef>& /*assets*/) {}
#endif

#ifdef ANIMA_WITHOUT_TEXT
  static void read_assets(Cursor& in, Defs<FontDef>& /*assets*/) { in.refuse_feature("text"); }
  static void keep_first_of_each_name(Defs<FontDef>& /*assets*/) {}
#endif

  Realigned copy_;
  pack::Fault fault_;
  int last_place_ = -1;
  pack::Tables tables_;
};

}  // namespace

bool is_pack(std::span<const std::byte> bytes) {
  return bytes.size() >= pack::magic.size() &&
         std::memcmp(bytes.data(), pack::magic.data(), pack::magic.size()) == 0;
}

Result<Contents> read_pack(std::span<const std::byte> bytes) {
  if (const Result<void> header = check_header(bytes); !header) return header.error();
  Realigned copy;
  if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(float) != 0) {
    std::vector<float> words(bytes.size() / sizeof(float) + 1);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    copy = new_shared<const std::vector<float>>(std::move(words));
    bytes = std::as_bytes(std::span{*copy}).first(bytes.size());
  }
  return Reader{std::move(copy)}.read(bytes.subspan(pack::header_size));
}

}  // namespace detail

Result<Library> Library::from_pack(std::span<const std::byte> bytes) {
  Result<detail::Contents> contents = detail::read_pack(bytes);
  if (!contents) return contents.error();
  Library library;
  detail::LibraryAccess::assign(library, std::move(*contents));
  return library;
}

}  // namespace anima
