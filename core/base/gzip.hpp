#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace antenna {

bool isGzip(std::string_view bytes);

/// Throws InputError if the bytes are damaged, or if they unpack to more than `limit`, which costs no memory.
std::string gunzip(std::string_view bytes, std::uint64_t limit);

} // namespace antenna
