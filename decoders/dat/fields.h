// The kinds of field that several of a dat's files share.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "decoders/dat/records.h"

namespace acreplay::inline dat {

inline constexpr std::size_t kVecBytes = 12;
inline constexpr std::size_t kFrameBytes = 28;
inline constexpr std::size_t kSphereBytes = 16;

// Throws ShortRead unless so many items of at least that size can follow; so it is safe to allocate them.
inline std::uint32_t fitting(const Cursor& in, std::uint32_t count, std::uint64_t least_bytes_each,
                             std::string_view field) {
  if (least_bytes_each != 0 && count > in.remaining() / least_bytes_each) throw ShortRead(field, in.offset());
  return count;
}

inline std::uint32_t read_count(Cursor& in, std::uint64_t least_bytes_each, std::string_view field) {
  const std::uint32_t count = in.u32(field);
  return fitting(in, count, least_bytes_each, field);
}

inline void skip_list(Cursor& in, std::size_t bytes_each, std::string_view field) {
  in.take(read_count(in, bytes_each, field) * bytes_each, field);
}

inline Vec3 read_vec(Cursor& in, std::string_view field) {
  return {in.f32(field), in.f32(field), in.f32(field)};
}

inline land::Sphere read_sphere(Cursor& in, std::string_view field) {
  return {read_vec(in, field), in.f32(field)};
}

inline Frame read_frame(Cursor& in, std::string_view field) {
  return {read_vec(in, field), {in.f32(field), in.f32(field), in.f32(field), in.f32(field)}};
}

inline void append_frames(Cursor& in, std::uint32_t count, std::string_view field,
                          std::vector<Frame>& frames) {
  for (std::uint32_t left = fitting(in, count, kFrameBytes, field); left > 0; --left) {
    frames.push_back(read_frame(in, field));
  }
}

// The list of hooks that ends a pose.
void append_hooks(Cursor& in, std::int32_t frame, std::vector<DatHook>& hooks);

}  // namespace acreplay::inline dat
