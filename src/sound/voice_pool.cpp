#include "sound/choir.hpp"

#include <algorithm>
#include <limits>

namespace anima::detail::sound {
namespace {

constexpr int fades_a_second = 200;

}  // namespace

Choir::Choir(std::size_t voices, int sample_rate)
    : kernels_(&best_kernels()),
      voices_(voices),
      fades_(2 * static_cast<std::size_t>(sample_rate / fades_a_second)) {
  singers_.reserve(voices);
}

bool Choir::finished(std::size_t index) const {
  const Singer& singer = singers_[index];
  return singer.begin == singer.end && singer.note.synthesiser.frames_left() == 0;
}

std::size_t Choir::quietest() {
  std::size_t found = 0;
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < singers_.size(); ++i) {
    const Note& note = singers_[i].note;
    float& loudness = singers_[i].loudness;
    if (loudness < 0) loudness = std::max(note.left, note.right) * note.synthesiser.loudness();
    if (loudness < least) {
      least = loudness;
      found = i;
    }
  }
  return found;
}

void Choir::start(const Note& note) { singers_.push_back({.note = note}); }

void Choir::remove(std::size_t index) {
  Singer& singer = singers_[index];
  const std::size_t length = fades_.size() / 2;
  const float step = 1 / static_cast<float>(length);
  std::size_t done = 0;
  while (done < length && !finished(index)) {
    const std::span<float> mono = take(singer, length - done);
    float* const into = fades_.data() + 2 * done;
    for (float& sample : mono) sample *= raised_cosine(static_cast<float>(length - ++done) * step);
    kernels_->mix(mono.data(), mono.size(), singer.note.left, singer.note.right, into);
  }
  fades_left_ = std::max(fades_left_, 2 * done);
  singer = singers_.back();
  singers_.pop_back();
}

void Choir::add_to(std::span<float> stereo) {
  const std::size_t frames = stereo.size() / 2;
  for (Singer& singer : singers_) {
    for (std::size_t done = 0; done < frames;) {
      const std::span<const float> mono = take(singer, frames - done);
      if (mono.empty()) break;
      kernels_->mix(mono.data(), mono.size(), singer.note.left, singer.note.right,
                    stereo.data() + 2 * done);
      done += mono.size();
    }
  }
  if (fades_left_ > 0) add_fades(stereo);
}

std::span<float> Choir::take(Singer& singer, std::size_t most) {
  if (singer.begin == singer.end && singer.note.synthesiser.frames_left() > 0) {
    singer.loudness = -1;
    singer.begin = 0;
    singer.end = singer.note.synthesiser.next(*kernels_, singer.chunk);
  }
  const std::size_t count = std::min(most, static_cast<std::size_t>(singer.end - singer.begin));
  const std::span<float> taken{singer.chunk.data() + singer.begin, count};
  singer.begin += static_cast<int>(count);
  return taken;
}

void Choir::add_fades(std::span<float> stereo) {
  const std::size_t count = std::min(fades_left_, stereo.size());
  float* const fades = fades_.data();
  for (std::size_t i = 0; i < count; ++i) stereo[i] += fades[i];
  std::fill(std::copy(fades + count, fades + fades_left_, fades), fades + fades_left_, 0.f);
  fades_left_ -= count;
}

}  // namespace anima::detail::sound
