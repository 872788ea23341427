#pragma once

#include "core/base/declaration.hpp"
#include "core/tracks/track_source.hpp"

namespace antenna {

/// The keys of a target group's `tracks`.
class TrackKeys {
public:
    void declare(Declaration& keys);
    TrackSource source() const;

private:
    struct Columns {
        std::shared_ptr<const Json> time, id, x, y, lon, lat;

        void declare(Declaration& keys);
    };

    TrackSource plain_;
    Columns columns_;
    std::shared_ptr<const Json> start_;
    std::shared_ptr<const Json> noId_;
};

} // namespace antenna
