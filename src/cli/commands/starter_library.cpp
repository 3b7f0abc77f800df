#include "cli/commands/starter_library.hpp"

#include <array>

namespace anima::cli {
namespace {

constexpr std::string_view sprout =
    R"toml(# A figure, with a clip, a voice, a burst and a haptic of its own.
# x runs right and y runs down. Angles are degrees, clockwise. Time is seconds.
format = 1

[[figure]]
name = "sprout"
title = "Sprout"
line = "It has only just come up."
clips = ["bounce", "wake", "release"]  # The first is its idle. The other two are built in.
voice = "chirp"                        # "release" plays the voice, the burst and the haptic.
pitch = 523.25
burst = "leaves"
haptic = "tap"
glow = "#a8e0a0"                       # The halo's colour. Leave it out for no halo.
paints = { leaf = "#a4e09c", stem = "#4f9a78" }

# The first part is the root. The others hang from it, unless they name another parent.
# Shapes: orb, capsule, petal, drop, shard, ring, arc, blob, ribbon, path.
[[figure.part]]
name = "bulb"
shape = "drop"
length = 1.7
width = 1.4
y = 0.5
fill = ["#e8ac88", "#fff0d0", "leaf"]  # A list is a gradient, from bottom to top.
highlight = true

# `repeat` makes copies. Any number may be an expression in quotes, where i counts them from 0.
[[figure.part]]
name = "eye"
repeat = 2
shape = "orb"
radius = 0.07
x = "0.5*i - 0.25"
fill = "#3a2c44"

# `lag` makes a part follow its parent late, and `pin` keeps it attached while it does.
[[figure.part]]
name = "leaf"
repeat = 2
shape = "petal"
length = "0.75 + 0.25*i"
width = 0.42
point = 0.8
y = -0.9
rotation = "95*i - 55"
fill = ["stem", "leaf"]
depth = -1                             # Higher is in front.
lag = 0.08
pin = true

[[clip]]
name = "bounce"
duration = 1.8
loop = true                            # A loop's tracks end where they begin.

# A track with no `part` moves the root. Channels: x, y, rotation, scale, squash, opacity.
# A key is [time, value] or [time, value, "ease"]. `anima ease --list` names the eases.
[[clip.track]]
channel = "y"
keys = [[0.1, 0], [0.4, 0.12], [0.72, -0.5, "out_quad"], [1.04, 0.1, "in_quad"], [1.4, 0]]

[[clip.track]]
channel = "squash"                     # Above 0 is wide, below 0 is tall.
keys = [[0.1, 0], [0.4, 0.18], [0.54, -0.14], [0.95, -0.04], [1.1, 0.16], [1.3, -0.03], [1.5, 0]]

[[clip.track]]
part = "leaf"
channel = "rotation"
stagger = 0.06                         # Each leaf starts this long after the one before.
keys = [[0.4, 0], [0.7, 12], [1.1, -12], [1.35, 5], [1.6, 0]]

# A voice is a sum of partials: `ratio` times the pitch, dying away at the rate `decay`.
[[voice]]
name = "chirp"
duration = 0.3
glide = 1.5

[[voice.partial]]
decay = 14

[[voice.partial]]
ratio = 2
gain = 0.3
decay = 24

[[burst]]
name = "leaves"
shape = "petal"
length = 0.3
width = 0.14
count = 10
life = [0.6, 1]                        # A pair is a range: each particle picks from it.
speed = [2.5, 4.5]
gravity = 1.5
drag = 3
spin = [-200, 200]

[[haptic]]
name = "tap"
pulses = [[0, 0.6, 0.02]]              # [time, strength, duration]
)toml";

constexpr std::string_view toadstool =
    R"toml(# A family is one drawing with four knobs. Each member sets them, and is a figure like any other.
format = 1

[[family]]
name = "toadstool"
voice = "wood"                         # Built in; so are the default clips.
glow = "#f09078"
paints = { cap = "#f0786a", rim = "#a83f5f", stalk = "#fff0d8" }

# `trait` and `accent` run from 0 to 1, `count` from 1 to 12, and `tilt` is in degrees.
# `anima check` holds that each knob described here changes the silhouette.
[family.knobs]
trait = "how tall the stalk is"
accent = "how wide the cap is"
count = "blades of grass"
tilt = "how far it leans"

# A part with no shape is a joint.
[[family.part]]
name = "middle"

[[family.part]]
name = "stalk"
shape = "ribbon"
spine = [[0, 0], [0, "-0.7 - 0.9*trait"]]
width = [0.46, 0.26]
y = "0.6 + 0.4*trait"
rotation = "tilt"
fill = ["#c0a0a8", "stalk", "stalk", "#c0a0a8"]

[[family.part]]
name = "cap"
parent = "stalk"
shape = "path"
d = "M-1 .15C-1-.4-.5-.8 0-.8S1-.4 1 .15C1 .35-1 .35-1 .15Z"
y = "-0.7 - 0.9*trait"
scale = "0.65 + 0.3*accent"
squash = "0.4*accent - 0.2"
fill = ["rim", "cap", "cap"]
lag = 0.06
pin = true
highlight = true

[[family.part]]
name = "spot"
parent = "cap"
repeat = 3
shape = "orb"
radius = "0.15 - 0.03*i"
x = "0.5*i - 0.45"
y = "i == 1 ? -0.48 : -0.12"
fill = "stalk"

# n is the number of copies.
[[family.part]]
name = "grass"
repeat = "count"
shape = "petal"
length = "0.45 + 0.3*rand(i)"
width = 0.12
point = 1
x = "0.8*(i + 0.5)/n - 0.4"
y = "0.85 + 0.4*trait"
rotation = "100*(i + 0.5)/n - 50"
fill = ["#3f7a68", "#a4e09c"]
lag = "0.04 + 0.02*i"
pin = true

[[family.member]]
number = 1
name = "button"
title = "Button"
line = "It was not there yesterday."
rarity = "common"
trait = 0.1
accent = 0.4
count = 3
tilt = -6

# A member's own glow, pitch and paints replace the family's.
[[family.member]]
number = 2
name = "parasol"
title = "Parasol"
line = "There is room under it for a beetle."
rarity = "uncommon"
trait = 0.55
accent = 1
count = 6
tilt = 5
pitch = 330
glow = "#f0c070"
paints = { cap = "#f5c068", rim = "#c07048" }

[[family.member]]
number = 3
name = "inkcap"
title = "Inkcap"
line = "It writes all night."
rarity = "rare"
trait = 1
accent = 0.05
count = 4
tilt = 12
pitch = 587
glow = "#a090f0"
paints = { cap = "#a898f0", rim = "#5548a8" }
)toml";

constexpr std::array files{StarterFile{"sprout.toml", sprout},
                           StarterFile{"toadstool.toml", toadstool}};

}  // namespace

std::span<const StarterFile> starter_library() { return files; }

}  // namespace anima::cli
