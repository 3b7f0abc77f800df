#pragma once

// The whole runtime. It has no exceptions, RTTI, mutable globals, threads or I/O. It takes memory
// at set-up or when a pool grows, never in a steady frame. Bad data gives a `Result` with a reason,
// and a per-frame call cannot fail. Nothing in `anima::detail` is public.

#include <anima/core/color.hpp>
#include <anima/core/constants.hpp>
#include <anima/core/geometry.hpp>
#include <anima/core/placement.hpp>
#include <anima/core/result.hpp>
#include <anima/core/time.hpp>
#include <anima/ease/ease.hpp>
#include <anima/figure/animator.hpp>
#include <anima/figure/cues.hpp>
#include <anima/figure/figure.hpp>
#include <anima/figure/ids.hpp>
#include <anima/figure/part_pose.hpp>
#include <anima/figure/perform.hpp>
#include <anima/figure/player.hpp>
#include <anima/figure/poses.hpp>
#include <anima/library/library.hpp>
#include <anima/motion/description.hpp>
#include <anima/motion/groups.hpp>
#include <anima/motion/leaves.hpp>
#include <anima/motion/lerp.hpp>
#include <anima/motion/playback.hpp>
#include <anima/motion/route.hpp>
#include <anima/motion/spring.hpp>
#include <anima/motion/tween.hpp>
#include <anima/motion/tweenable.hpp>
#include <anima/motion/tweener.hpp>
#include <anima/render/draw_list.hpp>
#include <anima/render/mesh.hpp>
#include <anima/render/rasterizer.hpp>
#include <anima/shape/fill.hpp>
#include <anima/shape/outline.hpp>
#include <anima/shape/path.hpp>
#include <anima/shape/stroke.hpp>
#include <anima/shape/text.hpp>
#include <anima/sound/cue.hpp>
#include <anima/sound/mixer.hpp>
#include <anima/stage/fixed_step.hpp>
#include <anima/stage/pico8.hpp>
#include <anima/stage/save_slots.hpp>
#include <anima/stage/state_stack.hpp>
