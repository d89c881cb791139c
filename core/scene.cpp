#include "core/scene.h"

#include "core/flat_world.h"

namespace acreplay {

Scene::Scene(const MotionLibrary& data, Numbering commands)
    : library(&data), ground(&kFlatGround), numbering(commands) {}

Object& Scene::add(ObjectId id, const verb::Spawn& traits) {
  // Clears out the removed, so that memory follows the living even if nothing ever ticks.
  if (objects_.size() > 2 * places_.size()) objects();
  places_[id] = objects_.size();
  if (traits.kind == ObjectKind::Player) player_ = id;
  return objects_.emplace_back(Object{.id = id, .traits = traits});
}

void Scene::remove(ObjectId id) {
  if (Object* object = find(id)) object->id = ObjectId::None;
  places_.erase(id);
  if (player_ == id) player_ = ObjectId::None;
}

Object* Scene::find(ObjectId id) {
  const std::size_t* place = find_in(places_, id);
  return place ? &objects_[*place] : nullptr;
}

const Object* Scene::find(ObjectId id) const {
  const std::size_t* place = find_in(places_, id);
  return place ? &objects_[*place] : nullptr;
}

std::vector<Object>& Scene::objects() {
  if (objects_.size() != places_.size()) {
    std::erase_if(objects_, [](const Object& object) { return object.id == ObjectId::None; });
    for (std::size_t place = 0; place < objects_.size(); ++place) places_[objects_[place].id] = place;
  }
  return objects_;
}

bool Scene::is_far_from_player(Vec3 position) const {
  constexpr double kActiveMetres = 96;
  const Object* player = find(player_);
  return player && (position - player->body.frame.origin).length_squared() >= kActiveMetres * kActiveMetres;
}

}  // namespace acreplay
