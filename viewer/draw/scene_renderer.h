// Draws posed scenes with OpenGL 3.3 core. It needs a current context for as long as it lives.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>

#include <map>
#include <vector>

#include "viewer/figure/camera.h"
#include "viewer/figure/lettering.h"

namespace acreplay::viewer::inline draw {

class SceneRenderer {
 public:
  SceneRenderer();
  ~SceneRenderer();
  SceneRenderer(const SceneRenderer&) = delete;
  SceneRenderer& operator=(const SceneRenderer&) = delete;

  // Clears the picture. `density` is the framebuffer's pixels to one of an Area's.
  void begin(float height, float density);
  // The ghost, if there is one, shows through only where it differs.
  void draw(Area area, const Camera& camera, const PosedScene& solid, const PosedScene* ghost);

 private:
  struct Instance {
    glm::mat4 placement;
    glm::vec4 colour;
    float lighting;  // 1 lit, 0 flat, -1 flat and fading with distance.
  };
  using Batches = std::map<Shape, std::vector<Instance>>;
  struct Model {
    unsigned buffer = 0;
    int corners = 0;
  };

  static void add_figure(const Actor& actor, const Camera& camera, Batches& bodies, Batches& shadows);
  void draw_batches(const Batches& batches);
  void draw_instances(unsigned buffer, unsigned primitive, int corners,
                      const std::vector<Instance>& instances) const;
  void draw_loose(unsigned primitive, const std::vector<Corner>& corners, const Instance& instance) const;
  void draw_ground(const Camera& camera, const PosedScene& scene) const;
  void draw_trails(const Camera& camera, const PosedScene& scene) const;
  void draw_sketch(const Camera& camera, const Sketch& sketch, Sketch::Look look) const;

  unsigned program_, vertex_array_ = 0, instance_buffer_ = 0, loose_buffer_ = 0;
  std::map<Shape, Model> models_;
  float height_ = 0, density_ = 1;
};

}  // namespace acreplay::viewer::inline draw
