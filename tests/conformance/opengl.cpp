#include "conformance/opengl.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <array>
#include <stdexcept>
#include <string>

namespace anima::testing {
namespace {

// Row 0 of the list is row 0 of what is read back, and red and blue change places for `Picture`.
constexpr const char* vertex_shader = R"(#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
uniform float side;
out vec4 shade;
void main() {
  shade = color.bgra;
  gl_Position = vec4(position / side * 2.0 - 1.0, 0.0, 1.0);
})";

constexpr const char* fragment_shader = R"(#version 300 es
precision highp float;
in vec4 shade;
out vec4 pixel;
void main() { pixel = shade; })";

void require(bool done, const std::string& what) {
  if (!done) throw std::runtime_error("OpenGL cannot " + what);
}

void make_context() {
  EGLDisplay display =
      eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  require(eglInitialize(display, nullptr, nullptr) == EGL_TRUE, "start without Mesa's EGL");
  constexpr std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  require(context != EGL_NO_CONTEXT &&
              eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE,
          "make a context");
}

void make_target(int side) {
  GLuint pixels = 0;
  glGenRenderbuffers(1, &pixels);
  glBindRenderbuffer(GL_RENDERBUFFER, pixels);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, side, side);
  GLuint target = 0;
  glGenFramebuffers(1, &target);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
  glViewport(0, 0, side, side);
}

void make_program(int side) {
  const GLuint program = glCreateProgram();
  const auto attach = [&](GLenum kind, const char* source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  };
  attach(GL_VERTEX_SHADER, vertex_shader);
  attach(GL_FRAGMENT_SHADER, fragment_shader);
  glLinkProgram(program);
  glUseProgram(program);
  glUniform1f(glGetUniformLocation(program, "side"), static_cast<float>(side));
}

void set_blend(BlendMode blend) {
  constexpr std::array<std::array<GLenum, 2>, 4> factors{{{GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
                                                          {GL_SRC_ALPHA, GL_ONE},
                                                          {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
                                                          {GL_ONE, GL_ONE_MINUS_SRC_COLOR}}};
  const auto [source, destination] = factors.at(static_cast<std::size_t>(blend));
  glBlendFuncSeparate(source, destination, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace

void start_opengl(int side) {
  make_context();
  make_target(side);
  make_program(side);
  glEnableVertexAttribArray(0);
  glEnableVertexAttribArray(1);
  glEnable(GL_BLEND);
  glClearColor(0, 0, 0, 1);
  require(glGetError() == GL_NO_ERROR, "be set up");
}

Picture drawn_by_opengl(const Mesh& mesh, int side) {
  glClear(GL_COLOR_BUFFER_BIT);
  for (const MeshBatch& batch : mesh.batches()) {
    set_blend(batch.blend);
    const Vertex& first = mesh.vertices().front();
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), &first.position);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), first.color.data());
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.index_count), GL_UNSIGNED_INT,
                   &mesh.indices()[batch.first_index]);
  }
  Picture picture(side, side);
  glReadPixels(0, 0, side, side, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
  require(glGetError() == GL_NO_ERROR, "draw");
  return picture;
}

}  // namespace anima::testing
