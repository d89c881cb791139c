#include "viewer/draw/scene_renderer.h"

#include <epoxy/gl.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <cstddef>

#include "decoders/io/input_error.h"

namespace acreplay::viewer::inline draw {
namespace {

constexpr Colour kBackdrop{0.27F, 0.31F, 0.37F};

constexpr const char* kVertexShader = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat4 placement;
layout(location = 6) in vec4 colour;
layout(location = 7) in float lighting;
uniform mat4 view_projection;
uniform vec3 light;
uniform float fade_metres;
out vec4 shade;
void main() {
  vec4 at = placement * vec4(position, 1);
  gl_Position = view_projection * at;
  shade = colour;
  if (lighting > 0) {
    mat3 m = mat3(placement);
    vec3 n = normalize(m * (normal / vec3(dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2]))));
    shade.rgb *= 0.52 + 0.1 * n.z + 0.56 * max(dot(n, light), 0);
  } else if (lighting < 0) {
    shade.a *= clamp(1 - length(at.xy) / fade_metres, 0, 1);
  }
})";

constexpr const char* kFragmentShader = R"(#version 330 core
in vec4 shade;
out vec4 pixel;
void main() { pixel = shade; })";

GLuint link_program() {
  const GLuint program = glCreateProgram();
  for (const auto& [kind, source] : {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, kVertexShader},
                                     {GL_FRAGMENT_SHADER, kFragmentShader}}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked != 0) return program;
  std::array<char, 512> log{};
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  throw InputError("OpenGL", std::string("the driver refuses the viewer's shaders: ") + log.data(),
                   "try again with LIBGL_ALWAYS_SOFTWARE=1");
}

template <class Item>
void fill_buffer(GLuint buffer, const std::vector<Item>& items, GLenum usage) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), usage);
}

void point_attribute(GLuint location, GLint floats, GLsizei stride, std::size_t offset, GLuint divisor) {
  glEnableVertexAttribArray(location);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset in place of a pointer.
  glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
  glVertexAttribDivisor(location, divisor);
}

// In short pieces, since the fading is worked out at their ends.
std::vector<Corner> grid_lines(const Camera& camera, double reach) {
  const double step = reach > 60 ? 10 : 1;
  const int lines = static_cast<int>(reach / step), piece = std::max(1, lines / 3);
  const Vec3 centre{std::round(camera.target.x / step) * step, std::round(camera.target.y / step) * step,
                    camera.ground_z};
  std::vector<Corner> ends;
  const auto add = [&](int x, int y) {
    ends.push_back({camera.relative(centre + Vec3{x * step, y * step, 0}), {}});
  };
  for (int line = -lines; line <= lines; ++line) {
    for (int from = -3 * piece; from < 3 * piece; from += piece) {
      add(line, from);
      add(line, from + piece);
      add(from, line);
      add(from + piece, line);
    }
  }
  return ends;
}

std::vector<Corner> trail_ribbon(const std::vector<Vec3>& trail, const Camera& camera) {
  std::vector<Corner> corners;
  for (std::size_t i = 1; i < trail.size(); ++i) {
    const glm::vec3 from = camera.relative(trail[i - 1]), to = camera.relative(trail[i]);
    const glm::vec3 across = glm::cross(to - from, camera.eye() - from);
    if (!(glm::length(across) > 0)) continue;
    const glm::vec3 side = glm::normalize(across) * 0.025F;
    for (const glm::vec3 corner : {from - side, from + side, to + side, from - side, to + side, to - side}) {
      corners.push_back({corner, {}});
    }
  }
  return corners;
}

}  // namespace

SceneRenderer::SceneRenderer() : program_(link_program()) {
  glGenVertexArrays(1, &vertex_array_);
  glGenBuffers(1, &instance_buffer_);
  glGenBuffers(1, &loose_buffer_);
}

SceneRenderer::~SceneRenderer() {
  for (const auto& [shape, model] : models_) glDeleteBuffers(1, &model.buffer);
  glDeleteBuffers(1, &loose_buffer_);
  glDeleteBuffers(1, &instance_buffer_);
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(program_);
}

void SceneRenderer::begin(float height, float density) {
  height_ = height;
  density_ = density;
  glClearColor(kBackdrop.r, kBackdrop.g, kBackdrop.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void SceneRenderer::draw_instances(unsigned buffer, unsigned primitive, int corners,
                                   const std::vector<Instance>& instances) const {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  point_attribute(0, 3, sizeof(Corner), offsetof(Corner, position), 0);
  point_attribute(1, 3, sizeof(Corner), offsetof(Corner, normal), 0);
  fill_buffer(instance_buffer_, instances, GL_STREAM_DRAW);
  for (GLuint column = 0; column < 4; ++column) {
    point_attribute(2 + column, 4, sizeof(Instance), column * sizeof(glm::vec4), 1);
  }
  point_attribute(6, 4, sizeof(Instance), offsetof(Instance, colour), 1);
  point_attribute(7, 1, sizeof(Instance), offsetof(Instance, lighting), 1);
  glDrawArraysInstanced(primitive, 0, corners, static_cast<GLsizei>(instances.size()));
}

void SceneRenderer::draw_batches(const Batches& batches) {
  for (const auto& [shape, instances] : batches) {
    Model& model = models_[shape];
    if (model.buffer == 0) {
      const std::vector<Corner> corners = triangles_of(shape);
      glGenBuffers(1, &model.buffer);
      fill_buffer(model.buffer, corners, GL_STATIC_DRAW);
      model.corners = static_cast<int>(corners.size());
    }
    draw_instances(model.buffer, GL_TRIANGLES, model.corners, instances);
  }
}

void SceneRenderer::draw_loose(unsigned primitive, const std::vector<Corner>& corners,
                               const Instance& instance) const {
  if (corners.empty()) return;
  fill_buffer(loose_buffer_, corners, GL_STREAM_DRAW);
  draw_instances(loose_buffer_, primitive, static_cast<int>(corners.size()), {instance});
}

void SceneRenderer::draw_ground(const Camera& camera, const PosedScene& scene) const {
  const float reach = 10 + camera.distance * 1.2F;
  glUniform1f(glGetUniformLocation(program_, "fade_metres"), reach);
  draw_loose(GL_LINES, grid_lines(camera, reach), {glm::mat4{1}, {0.75F, 0.8F, 0.88F, 0.4F}, -1});
  draw_trails(camera, scene);
}

void SceneRenderer::draw_sketch(const Camera& camera, const Sketch& sketch, Sketch::Look look) const {
  for (const Sketch::Layer& layer : sketch.layers) {
    if (layer.look != look) continue;
    std::vector<Corner> corners, ends;
    for (std::size_t i = 0; i + 2 < layer.triangles.size(); i += 3) {
      const std::span<const Vec3> triangle = std::span(layer.triangles).subspan(i, 3);
      const Vec3 normal =
          normalised(cross(triangle[1] - triangle[0], triangle[2] - triangle[0])).value_or(kUp);
      for (const Vec3 corner : triangle) corners.push_back({camera.relative(corner), to_glm(normal)});
    }
    ends.reserve(layer.lines.size());
    for (const Vec3 end : layer.lines) ends.push_back({camera.relative(end), {}});
    // So that the lines which lie in a surface show.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4);
    draw_loose(GL_TRIANGLES, corners,
               {glm::mat4{1}, {layer.colour, look == Sketch::Look::Solid ? 1 : 0.45F}, 1});
    glDisable(GL_POLYGON_OFFSET_FILL);
    draw_loose(GL_LINES, ends, {glm::mat4{1}, {layer.colour, 1}, 0});
  }
}

void SceneRenderer::draw_trails(const Camera& camera, const PosedScene& scene) const {
  for (const Actor& actor : scene.actors) {
    const glm::vec4 colour{glm::mix(actor.colour, Colour{1}, 0.3F), 0.8F};
    draw_loose(GL_TRIANGLES, trail_ribbon(actor.trail, camera), {glm::mat4{1}, colour, 0});
  }
}

void SceneRenderer::add_figure(const Actor& actor, const Camera& camera, Batches& bodies, Batches& shadows) {
  const Figure& figure = actor.figure;
  const glm::mat4 in_world = glm::translate(glm::mat4{1}, camera.relative(figure.frame.origin)) *
                             glm::mat4_cast(to_glm(figure.frame.rotation)) *
                             glm::scale(glm::mat4{1}, glm::vec3{figure.scale});
  const auto ground = static_cast<float>(figure.ground_z - camera.target.z);
  const glm::vec2 slant{-0.12F, -0.12F};
  const glm::mat4 flattened{{1, 0, 0, 0}, {0, 1, 0, 0}, {slant, 0, 0}, {-slant * ground, ground, 1}};
  const bool is_stale = actor.source == PosedFrom::EarlierState;
  for (const Part& part : figure.parts) {
    const glm::mat4 placement =
        in_world *
        glm::scale(glm::translate(glm::mat4{1}, part.origin) * glm::mat4_cast(part.rotation), part.size);
    bodies[part.shape].push_back(
        {placement, {is_stale ? Colour{0.45F} : part.colour, 1}, part.glows ? 0.0F : 1.0F});
    if (part.glows) continue;
    // A box's shadow is as good as a rod's, and far cheaper on software GL.
    const Shape caster = part.shape == Shape{Solid::Rod} ? Shape{Solid::Box} : part.shape;
    if (part.shape != Shape{Solid::Ball} || part.size.x > 0.21F) {
      shadows[caster].push_back({flattened * placement, {kBackdrop * 0.68F, 1}, 0});
    }
  }
}

void SceneRenderer::draw(Area area, const Camera& camera, const PosedScene& solid, const PosedScene* ghost) {
  const auto pixels = [this](float length) { return static_cast<GLint>(length * density_); };
  glViewport(pixels(area.x), pixels(height_ - area.y - area.height), pixels(area.width), pixels(area.height));
  glUseProgram(program_);
  glBindVertexArray(vertex_array_);
  const glm::mat4 view_projection = camera.view_projection(area.aspect());
  const glm::vec3 eye = glm::normalize(camera.eye());
  const glm::vec3 light = glm::normalize(eye + glm::vec3{0.7F * eye.y, -0.7F * eye.x, 0.7F});
  glUniformMatrix4fv(glGetUniformLocation(program_, "view_projection"), 1, GL_FALSE,
                     glm::value_ptr(view_projection));
  glUniform3fv(glGetUniformLocation(program_, "light"), 1, glm::value_ptr(light));
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);

  Batches bodies, shadows;
  for (const Actor& actor : solid.actors) add_figure(actor, camera, bodies, shadows);
  const bool is_on_land = !solid.sketch.layers.empty();
  if (!is_on_land) {
    glEnable(GL_CULL_FACE);
    draw_batches(shadows);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    draw_ground(camera, solid);
    glDisable(GL_BLEND);
  }
  glEnable(GL_CULL_FACE);
  glEnable(GL_DEPTH_TEST);
  draw_sketch(camera, solid.sketch, Sketch::Look::Solid);
  draw_batches(bodies);
  if (ghost != nullptr) {
    Batches ghosts;
    for (const Actor& actor : ghost->actors) add_figure(actor, camera, ghosts, shadows);
    for (auto& [shape, instances] : ghosts) {
      for (Instance& instance : instances) instance.colour = {0.6F, 1, 1, 0.55F};
    }
    glEnable(GL_BLEND);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 64);
    draw_batches(ghosts);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
  }
  glEnable(GL_BLEND);
  glDepthMask(GL_FALSE);
  draw_sketch(camera, solid.sketch, Sketch::Look::Glassy);
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  if (is_on_land) draw_trails(camera, solid);
  draw_sketch(camera, solid.sketch, Sketch::Look::OnTop);
  glDisable(GL_BLEND);
}

}  // namespace acreplay::viewer::inline draw
