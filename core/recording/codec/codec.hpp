#pragma once

#include "core/base/function_ref.hpp"
#include "core/history/timeline.hpp"

#include <stdexcept>
#include <string>
#include <string_view>

// The parts of a run as bytes, and back. Whatever is unpacked has passed checks.hpp, or Damage is thrown.

namespace antenna::codec {

/// Stored bytes are not what was written. Whoever knows the file's name reports it as bad input.
class Damage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline void expect(bool sound, const char* otherwise) {
    if (!sound) {
        throw Damage(otherwise);
    }
}

/// What is packed is of this format. Each function that unpacks takes the format of its bytes.
inline constexpr int newestFormat = 3;

/// Raw payloads are quicker to pack, but only the running program can read them.
enum class Payloads { Json, Raw };

std::string packInfo(const RunInfo& info);
RunInfo unpackInfo(int format, std::string_view bytes);

/// All that need be remembered of the run info before.
struct InfoMark {
    std::uint64_t revision = 0;
    std::size_t names = 0;
};

/// Its difference from that one, so that storing a change costs what the change does.
std::string packInfoChange(const RunInfo& info, InfoMark before);
/// Throws Damage. Pass the last result of a row of changes to checkInfo().
void applyInfoChange(int format, std::string_view bytes, RunInfo& info);

std::string packTimeline(const Timeline& timeline);
Timeline unpackTimeline(int format, std::string_view bytes, const RunInfo& info);

/// Without payloads, so that a search of the log has little to read.
std::string packTraffic(const Traffic& traffic);
Traffic unpackTraffic(int format, std::string_view bytes, Tick tick, const RunInfo& info);

std::string packUnsettled(const std::vector<Settlement>& rows);
std::vector<Settlement> unpackUnsettled(int format, std::string_view bytes, Tick lastTick,
                                        const RunInfo& info);

/// The rest of a frame. Its info, which many frames share, is stored as a number.
std::string packState(const Frame& frame, std::uint64_t infoNumber, Payloads payloads);
Frame unpackFrame(int format, Tick tick, std::string_view state, std::string_view traffic,
                  FunctionRef<std::shared_ptr<const RunInfo>(std::uint64_t)> infoNumbered);

/// Estimates of the memory that each takes. A frame's leaves out its run info.
std::size_t weightOf(const Frame& frame);
std::size_t weightOf(const RunInfo& info);

enum class Effort { Quick, Thorough };

/// One zstd frame, with a checksum.
std::string compressed(std::string_view bytes, Effort effort = Effort::Thorough);
/// Throws Damage.
std::string expanded(std::string_view bytes);

} // namespace antenna::codec
