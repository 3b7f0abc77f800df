#include <webp/encode.h>
#include <webp/mux.h>

#include <memory>
#include <string>

#include "export/output/formats.hpp"

namespace anima::exports {
namespace {

using WebpEncoder = std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)>;

WebpEncoder make_encoder(const Shot& shot) {
  WebPAnimEncoderOptions options;
  if (WebPAnimEncoderOptionsInit(&options) == 0) return {nullptr, WebPAnimEncoderDelete};
  options.anim_params.loop_count = shot.scene.loops() ? 0 : 1;
  options.anim_params.bgcolor = 0;
  const Canvas& canvas = shot.camera.canvas;
  return {WebPAnimEncoderNew(canvas.width, canvas.height, &options), WebPAnimEncoderDelete};
}

bool configure(WebPConfig& config, int quality) {
  if (WebPConfigInit(&config) == 0) return false;
  // Higher efforts take several times as long for a few percent.
  constexpr int lossless_effort = 2;
  if (quality == 100) return WebPConfigLosslessPreset(&config, lossless_effort) != 0;
  config.quality = static_cast<float>(quality);
  config.use_sharp_yuv = 1;
  return true;
}

bool add_frame(WebPAnimEncoder* encoder, const Image& image, int start, const WebPConfig& config) {
  WebPPicture picture;
  if (WebPPictureInit(&picture) == 0) return false;
  picture.use_argb = 1;
  picture.width = image.width;
  picture.height = image.height;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
  const bool added = WebPPictureImportRGBA(&picture, bytes, image.width * 4) != 0 &&
                     WebPAnimEncoderAdd(encoder, &picture, start, &config) != 0;
  WebPPictureFree(&picture);
  return added;
}

}  // namespace

Result<void> write_webp(const Shot& shot, const Sink& sink, const Progress& progress) {
  const Result<std::vector<Frame>> frames = timeline(shot.scene, shot.camera.fps, browser_clock);
  if (!frames) return frames.error();
  const WebpEncoder encoder = make_encoder(shot);
  WebPConfig config;
  if (!encoder || !configure(config, shot.quality)) return Error("the WebP encoder did not start");
  const auto failure = [&] {
    return Error(std::string("the WebP encoder failed: ") + WebPAnimEncoderGetError(encoder.get()));
  };

  FrameRenderer renderer{shot};
  int start = 0;
  for (std::size_t i = 0; i < frames->size(); ++i) {
    if (!add_frame(encoder.get(), renderer.paint((*frames)[i].time), start, config))
      return failure();
    start += (*frames)[i].duration;
    progress(share_after(i, frames->size()));
  }
  WebPData file{};
  if (WebPAnimEncoderAdd(encoder.get(), nullptr, start, nullptr) == 0 ||
      WebPAnimEncoderAssemble(encoder.get(), &file) == 0) {
    return failure();
  }
  const bool written = sink({reinterpret_cast<const char*>(file.bytes), file.size});
  WebPDataClear(&file);
  if (!written) return write_failed();
  return {};
}

}  // namespace anima::exports
