#include "tests/fuzz/targets.hpp"

#include "core/base/error.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace antenna::fuzz {

std::span<const Target> targets() {
    static constexpr std::array all{
        Target{"tracks", tracks},       Target{"map", map},           Target{"scenario", scenario},
        Target{"recording", recording}, Target{"reply", reply},       Target{"tell", tell},
        Target{"report", report},       Target{"bids", bids},         Target{"news", news},
        Target{"tracker", trackerTalk}, Target{"datagram", datagram}, Target{"pipe", pipe},
        Target{"log", nodeLog}};
    return all;
}

bool accepts(const Target& target, std::string_view input) {
    try {
        target.run(input);
        return true;
    } catch (const InputError& error) {
        require(!error.problems().empty() && !error.problems()[0].text.empty(), "a refusal names its cause");
        return false;
    }
}

void require(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(promise);
    }
}

} // namespace antenna::fuzz

/// libFuzzer's entry. It owns the command line, so the environment names the reader.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace antenna::fuzz;
    static const char* const name = std::getenv("READER");
    static const auto target = std::ranges::find(targets(), name != nullptr ? name : "", &Target::name);
    if (target == targets().end()) {
        std::fputs("Set READER to the name of a folder in tests/fuzz/corpus.\n", stderr);
        std::_Exit(2);
    }
    accepts(*target, {reinterpret_cast<const char*>(data), size});
    return 0;
}
