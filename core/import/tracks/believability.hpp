#pragma once

#include "core/import/tracks/raw_tracks.hpp"

namespace antenna {

/// What shows whether a file was read the right way: real tracks are long, spread out, and move in small
/// steps.
class Believability {
public:
    explicit Believability(const RawTracks& raw);

    /// From near 0 for long, smooth tracks to 1 for a track in each row.
    double scatter() const;
    /// Whether this reading is so much better that it should replace the usual one.
    bool beats(const Believability& usual) const;
    bool hasTrackForEachRow() const { return steps_ == 0 && samples_ >= fewestToJudge; }
    bool hasOneY() const { return samples_ > 1 && extent_.size().y == 0 && extent_.size().x > 0; }
    /// Whether x is a whole number that seldom changes along a track, as an object's class is.
    bool hasLabelsForX() const { return wholeX_ && 4 * stepsInX_ < steps_; }

    bool hasOneX() const { return samples_ >= fewestToJudge && extent_.size().x == 0; }
    bool hasFractionalIds() const { return fractionalIds_; }
    /// Whether the tracks are very short, or jump about.
    bool isScattered() const;
    /// Whether the positions fill a patch that is small for its distance from 0, and could be on Earth.
    bool looksLikeDegrees() const;

private:
    static constexpr std::size_t fewestToJudge = 6;

    /// As a share of the extent's diagonal. Random places give over a third.
    double meanStep() const;

    Box extent_;
    std::size_t samples_ = 0;
    std::size_t steps_ = 0;
    std::size_t stepsInX_ = 0;
    double distance_ = 0;
    bool wholeX_ = true;
    bool fractionalIds_ = false;
};

} // namespace antenna
