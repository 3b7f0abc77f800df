#include "rig.hpp"

#include <anima/asset.hpp>

#include <algorithm>
#include <sstream>

#include "measure.hpp"

namespace anima::bench {

std::span<const std::array<float, 4>> bezier_handles() {
  static constexpr std::array<std::array<float, 4>, 16> handles{{
      {0.25f, 0.1f, 0.25f, 1},
      {0.42f, 0, 1, 1},
      {0, 0, 0.58f, 1},
      {0.42f, 0, 0.58f, 1},
      {0.33f, 0, 0.67f, 1},
      {0.17f, 0.17f, 0.67f, 1},
      {0.33f, 0, 0.83f, 0.83f},
      {0.4f, 0, 0.2f, 1},
      {0.34f, 1.56f, 0.64f, 1},
      {0.36f, 0, 0.66f, -0.56f},
      {0.65f, 0, 0.35f, 1},
      {0.33f, 1, 0.68f, 1},
      {0.32f, 0, 0.67f, 0},
      {0.25f, 0, 0.75f, 1},
      {0.5f, 0.2f, 0.6f, 0.9f},
      {0.2f, 0.6f, 0.5f, 0.8f},
  }};
  return handles;
}

Rig random_rig(std::size_t part_count, std::mt19937& random) {
  const auto between = [&](float low, float high) {
    return std::uniform_real_distribution{low, high}(random);
  };
  const auto random_keys = [&](float low, float high) {
    Keys keys{};
    for (std::size_t k = 0; k < key_count; ++k) {
      const float jitter = k == 0 || k == key_count - 1 ? 0 : between(-0.3f, 0.3f);
      keys.times[k] = (static_cast<float>(k) + jitter) / (key_count - 1) * clip_seconds;
      keys.values[k] = between(low, high);
    }
    keys.values.back() = keys.values.front();
    return keys;
  };
  Rig rig;
  for (std::size_t p = 0; p < part_count; ++p) {
    rig.push_back({p == 0 ? -1 : static_cast<int>(random() % p),
                   {between(-1, 1), between(-1, 1)},
                   between(-180, 180),
                   random_keys(-40, 40),
                   random_keys(-0.3f, 0.3f),
                   random_keys(0.8f, 1.2f)});
  }
  std::mt19937 eases{random};
  for (Part& part : rig) {
    for (Keys* keys : {&part.rotation, &part.y, &part.scale}) {
      for (std::size_t& ease : keys->eases) ease = eases() % bezier_handles().size();
    }
  }
  return rig;
}

std::string figure_toml(const Rig& rig, const std::string& name, const std::string& keys) {
  std::ostringstream out;
  out.precision(9);
  out << "[[figure]]\nname = '" << name << "'\n" << keys << '\n';
  for (std::size_t p = 0; p < rig.size(); ++p) {
    const Part& part = rig[p];
    out << "[[figure.part]]\nname = 'p" << p << "'\nshape = 'orb'\nx = " << part.place.x
        << "\ny = " << part.place.y << "\nrotation = " << part.angle << '\n';
    if (part.parent >= 0) out << "parent = 'p" << part.parent << "'\n";
  }
  return out.str();
}

std::string clip_toml(const Rig& rig, const std::string& name, bool beziers,
                      std::size_t first_part) {
  std::ostringstream out;
  out.precision(9);
  out << "[[clip]]\nname = '" << name << "'\nloop = true\nduration = " << clip_seconds << '\n';
  for (std::size_t p = first_part; p < rig.size(); ++p) {
    const auto track = [&](const char* channel, const Keys& keys) {
      out << "[[clip.track]]\npart = 'p" << p << "'\nchannel = '" << channel << "'\nkeys = [";
      for (std::size_t k = 0; k < key_count; ++k) {
        const auto [x1, y1, x2, y2] = bezier_handles()[keys.eases[k]];
        out << '[' << keys.times[k] << ", " << keys.values[k];
        if (beziers) out << ", 'cubic-bezier(" << x1 << ',' << y1 << ',' << x2 << ',' << y2 << ")'";
        out << "],";
      }
      out << "]\n";
    };
    track("rotation", rig[p].rotation);
    track("y", rig[p].y);
    track("scale", rig[p].scale);
  }
  return out.str();
}

Library must_load(const std::string& toml) {
  Result<Library> library = parse_library(toml);
  require(static_cast<bool>(library), "the figures load\n" + library.error().message());
  return std::move(*library);
}

void scatter(std::span<Player> players, std::mt19937& random) {
  for (Player& player : players) {
    player.seek(seconds(std::uniform_real_distribution<double>{0, clip_seconds}(random)));
  }
}

bool agree(const PartPose& ours, const PartPose& theirs, float tolerance) {
  const Affine& m = ours.matrix;
  const Affine& n = theirs.matrix;
  const std::array gaps{m.a - n.a,
                        m.b - n.b,
                        m.c - n.c,
                        m.d - n.d,
                        m.e - n.e,
                        m.f - n.f,
                        ours.opacity - theirs.opacity};
  return std::ranges::all_of(gaps, [&](float gap) { return std::abs(gap) <= tolerance; });
}

}  // namespace anima::bench
