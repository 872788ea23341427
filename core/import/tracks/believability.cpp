#include "core/import/tracks/believability.hpp"

#include "core/base/text.hpp"

namespace antenna {

constexpr double jumpyStep = 0.25;

Believability::Believability(const RawTracks& raw) {
    for (const RecordedTrack& track : raw.tracks) {
        const double id = parseNumber(track.id).value_or(0);
        fractionalIds_ = fractionalIds_ || id != std::floor(id);
        Vec2 last = track.samples[0].position;
        for (const RecordedTrack::Sample& sample : track.samples) {
            const Vec2 place = sample.position;
            extent_ = samples_++ == 0 ? Box{place, place} : extent_.including(place);
            distance_ += length(place - last);
            stepsInX_ += place.x != last.x ? 1 : 0;
            wholeX_ = wholeX_ && place.x == std::floor(place.x);
            last = place;
        }
    }
    steps_ = samples_ - raw.tracks.size();
    // Rows that had to be dropped count as tracks of their own.
    samples_ += raw.file.clashingRows;
}

double Believability::meanStep() const {
    return distance_ > 0 ? distance_ / static_cast<double>(steps_) / length(extent_.size()) : 0;
}

double Believability::scatter() const {
    return steps_ == 0 ? 1
                       : 1 - (1 - meanStep()) * static_cast<double>(steps_) / static_cast<double>(samples_);
}

bool Believability::beats(const Believability& usual) const {
    return meanStep() < jumpyStep && 2 * scatter() < usual.scatter();
}

bool Believability::isScattered() const {
    return hasTrackForEachRow() || (samples_ >= 100 && scatter() > jumpyStep);
}

bool Believability::looksLikeDegrees() const {
    const auto couldBe = [](Vec2 place) { return isOnEarth(place) || isOnEarth({place.y, place.x}); };
    return couldBe(extent_.low) && couldBe(extent_.high) && distance_ > 0 &&
           distance_ < 0.01 * static_cast<double>(steps_) &&
           10 * length(extent_.size()) < length(extent_.centre());
}

} // namespace antenna
