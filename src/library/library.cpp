#include <anima/library/library.hpp>

#include <algorithm>
#include <forward_list>
#include <map>
#include <utility>

#include "core/access.hpp"
#include "core/features.hpp"
#include "core/stable_map.hpp"
#include "figure/model/figure_data.hpp"
#include "figure/model/sorted_indices.hpp"
#include "library/contents.hpp"

namespace anima {
namespace detail {
namespace {

/// What the handles of one kind point at. A slot is never moved and never freed.
template <class Data>
class Slots {
 public:
  /// Forgets which names are there; the slots keep their data.
  void begin_assignment() { ++assignment_; }

  /// Null if this assignment has given the name to another already. `name` must live on.
  const Data** claim(std::string_view name) {
    Slot& slot = named_.get(name);
    return std::exchange(slot.assignment, assignment_) == assignment_ ? nullptr : &slot.data;
  }

  [[nodiscard]] const Data* const* find(std::string_view name) const {
    const Slot* slot = named_.find(name);
    return slot != nullptr && slot->assignment == assignment_ ? &slot->data : nullptr;
  }

 private:
  struct Slot {
    const Data* data = nullptr;
    std::uint64_t assignment = 0;
  };

  StableMap<Slot, std::string_view> named_;
  std::uint64_t assignment_ = 0;
};

/// An asset that is kept for good, with a slot for the figures that use it when its name is
/// another's.
template <class Data>
struct Kept {
  const Data* slot = nullptr;
  std::shared_ptr<const void> owner;
};

#ifndef ANIMA_WITHOUT_TEXT

/// Every font is kept for good, since draw lists borrow its glyphs.
struct FontSlots : Slots<FontDef> {
  void assign(const Contents& listed, const Contents& fallback) {
    begin_assignment();
    for (const Contents* contents : {&listed, &fallback}) {
      for (const auto& font : contents->fonts) {
        const FontDef** slot = claim(font->name);
        if (slot == nullptr || *slot == font.get()) continue;
        kept.push_front(font);
        *slot = font.get();
      }
    }
  }

  std::forward_list<std::shared_ptr<const FontDef>> kept;
};

#else

struct FontSlots {
  void assign(const Contents& /*listed*/, const Contents& /*fallback*/) {}
};

#endif

bool figure_before(const Figure& first, const Figure& second) {
  const FigureDef& a = *Access::data(first)->def;
  const FigureDef& b = *Access::data(second)->def;
  if (a.number.has_value() != b.number.has_value()) return a.number.has_value();
  return a.number != b.number ? a.number < b.number : a.name < b.name;
}

}  // namespace

struct LibraryData {
  void assign(Contents now_listed, const Contents& fallback);

  Recycler* recycler = nullptr;
  Contents listed;
  Slots<FigureData> figure_slots;
  Slots<ClipData> clip_slots;
  Slots<VoiceDef> voice_slots;
  Slots<HapticDef> haptic_slots;
  FontSlots font_slots;
  std::vector<Figure> figures;
  std::vector<Clip> clips;
  std::vector<Voice> voices;

 private:
  [[nodiscard]] bool recycles() const { return built_with_reloading && recycler != nullptr; }
  void name_signatures(const Contents& contents, bool list);
  void name_figures(const Contents& contents, bool list);
  Clip handle_of(const std::shared_ptr<const ClipDef>& clip);
  Voice handle_of(const std::shared_ptr<const VoiceDef>& voice);

  template <class Data>
  const Data* const* keep(const Data* data, std::shared_ptr<const void> owner,
                          StableMap<Kept<Data>>& kept) {
    return &kept.get(data, Kept<Data>{data, std::move(owner)}).slot;
  }

  Baker baker_;
  std::forward_list<FigureData> baked_;
  StableMap<Kept<ClipData>> kept_clips_;
  StableMap<Kept<VoiceDef>> kept_voices_;
  std::forward_list<std::shared_ptr<const HapticDef>> kept_haptics_;
#ifndef ANIMA_WITHOUT_LIVE_SOUND
  std::map<const VoiceDef*, Voice> voice_handles_;
#endif
};

void LibraryData::assign(Contents now_listed, const Contents& fallback) {
  figure_slots.begin_assignment();
  clip_slots.begin_assignment();
  voice_slots.begin_assignment();
  haptic_slots.begin_assignment();
  figures.clear();
  clips.clear();
  voices.clear();
#ifndef ANIMA_WITHOUT_LIVE_SOUND
  voice_handles_.clear();
#endif
  listed = std::move(now_listed);

  font_slots.assign(listed, fallback);
  name_signatures(listed, true);
  name_signatures(fallback, false);
  name_figures(listed, true);
  name_figures(fallback, false);
  if (recycles()) recycler->finish(baker_, baked_);

  const auto by_name = [](const auto& a, const auto& b) { return a.name() < b.name(); };
  sort_stably(figures, figure_before);
  sort_stably(clips, by_name);
  sort_stably(voices, by_name);
}

void LibraryData::name_signatures(const Contents& contents, bool list) {
  for (const auto& clip : contents.clips) {
    const ClipData** slot = clip_slots.claim(clip->name);
    if (slot == nullptr) continue;
    *slot = baker_.bake(clip);
    if (list) clips.push_back(Access::handle<Clip>(slot));
  }
  for (const auto& voice : contents.voices) {
    const VoiceDef** slot = voice_slots.claim(voice->name);
    if (slot == nullptr) continue;
    *slot = *keep(voice.get(), voice, kept_voices_);
    if (list) voices.push_back(Access::handle<Voice>(slot));
#ifndef ANIMA_WITHOUT_LIVE_SOUND
    voice_handles_[*slot] = Access::handle<Voice>(slot);
#endif
  }
  for (const auto& haptic : contents.haptics) {
    const HapticDef** slot = haptic_slots.claim(haptic->name);
    if (slot == nullptr || *slot == haptic.get()) continue;
    kept_haptics_.push_front(haptic);
    *slot = haptic.get();
  }
}

void LibraryData::name_figures(const Contents& contents, bool list) {
  std::vector<Clip> own_clips;
  for (const auto& figure : contents.figures) {
    const FigureData** slot = figure_slots.claim(figure->name);
    if (slot == nullptr) continue;
    if (list) figures.push_back(Access::handle<Figure>(slot));

    own_clips.clear();
    for (const auto& clip : figure->clips) own_clips.push_back(handle_of(clip));
    const Voice voice = figure->voice ? handle_of(figure->voice) : Voice{};
    // It is one of `baked_`, and constant only to those who hold handles.
    auto* old = const_cast<FigureData*>(*slot);
    const bool unchanged = built_with_reloading && old != nullptr && old->def == figure;
    if (unchanged && old->clips == own_clips && old->voice == voice) continue;

    FigureData& data = baked_.emplace_front(unchanged ? *old : baker_.bake(figure));
    data.clips = own_clips;
    data.voice = voice;
#ifndef ANIMA_WITHOUT_LIVE_SOUND
    data.voice_handles = &voice_handles_;
#endif
    if (recycles()) recycler->keep_borrowed(data, old);
    if (recycles() && old != nullptr) {
      baked_.pop_front();
    } else {
      *slot = &data;
    }
  }
}

Clip LibraryData::handle_of(const std::shared_ptr<const ClipDef>& clip) {
  const ClipData* const* slot = clip_slots.find(clip->name);
  if (slot == nullptr || (*slot)->def != clip) slot = keep(baker_.bake(clip), {}, kept_clips_);
  return Access::handle<Clip>(slot);
}

Voice LibraryData::handle_of(const std::shared_ptr<const VoiceDef>& voice) {
  const VoiceDef* const* slot = voice_slots.find(voice->name);
  if (slot == nullptr || *slot != voice.get()) slot = keep(voice.get(), voice, kept_voices_);
  return Access::handle<Voice>(slot);
}

void LibraryAccess::assign(Library& library, Contents listed, const Contents& fallback,
                           Recycler* recycler) {
  if (!library.data_) library.data_ = std::make_unique<LibraryData>();
  library.data_->recycler = recycler;
  library.data_->assign(std::move(listed), fallback);
}

const Contents& LibraryAccess::listed(const Library& library) { return library.data_->listed; }

}  // namespace detail

using detail::Access;

Library::Library() : data_(std::make_unique<detail::LibraryData>()) {}
Library::Library(Library&& other) noexcept = default;
Library& Library::operator=(Library&& other) noexcept = default;
Library::~Library() = default;

Figure Library::figure(std::string_view name) const {
  return data_ ? Access::handle<Figure>(data_->figure_slots.find(name)) : Figure{};
}

Clip Library::clip(std::string_view name) const {
  return data_ ? Access::handle<Clip>(data_->clip_slots.find(name)) : Clip{};
}

Voice Library::voice(std::string_view name) const {
  return data_ ? Access::handle<Voice>(data_->voice_slots.find(name)) : Voice{};
}

std::span<const Pulse> Library::haptic(std::string_view name) const {
  const detail::HapticDef* const* slot = data_ ? data_->haptic_slots.find(name) : nullptr;
  return slot != nullptr ? (*slot)->pulses : std::span<const Pulse>{};
}

#ifndef ANIMA_WITHOUT_TEXT
Font Library::font(std::string_view name) const {
  return data_ ? Access::handle<Font>(data_->font_slots.find(name)) : Font{};
}
#endif

std::span<const Figure> Library::figures() const {
  return data_ ? data_->figures : std::span<const Figure>{};
}

std::span<const Clip> Library::clips() const {
  return data_ ? data_->clips : std::span<const Clip>{};
}

std::span<const Voice> Library::voices() const {
  return data_ ? data_->voices : std::span<const Voice>{};
}

}  // namespace anima
