#pragma once

#include <span>
#include <string_view>

namespace antenna::fuzz {

/// A reader under test. `run` may throw InputError; any other exception is a find.
struct Target {
    /// Also the name of its folder in corpus/.
    std::string_view name;
    void (*run)(std::string_view input);
};

std::span<const Target> targets();

/// Returns whether the reader accepted the input.
bool accepts(const Target& target, std::string_view input);

/// Throws std::logic_error unless the promise holds.
void require(bool holds, const char* promise);

void tracks(std::string_view input);
void map(std::string_view input);
void scenario(std::string_view input);
void recording(std::string_view input);
void reply(std::string_view input);
void tell(std::string_view input);
void report(std::string_view input);
void trackerTalk(std::string_view input);
void datagram(std::string_view input);
void pipe(std::string_view input);
void nodeLog(std::string_view input);
void bids(std::string_view input);
void news(std::string_view input);

} // namespace antenna::fuzz
