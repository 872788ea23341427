#include "core/space/projection.hpp"

#include "core/base/error.hpp"
#include "core/base/maths.hpp"
#include "core/base/text.hpp"

#include <array>
#include <dlfcn.h>
#include <filesystem>
#include <fmt/core.h>
#include <proj.h>

namespace antenna {
namespace {

constexpr double meanEarthRadius = 6'371'008.8;

/// The same place, with a longitude from `west` up to `west` + 360.
Vec2 eastOf(double west, Vec2 place) {
    return {place.x < west ? place.x + 360 : place.x >= west + 360 ? place.x - 360 : place.x, place.y};
}

std::string crsAbout(Vec2 centre) {
    return fmt::format("+proj=aeqd +lon_0={} +lat_0={} +R={}", eastOf(-180, centre).x, centre.y,
                       meanEarthRadius);
}

/// A wheel has PROJ's library in antenna.libs/, and its database in the package beside that.
std::filesystem::path bundledProjData() {
    Dl_info library{};
    return dladdr(reinterpret_cast<void*>(&proj_info), &library) == 0
               ? ""
               : std::filesystem::path(library.dli_fname).parent_path() / "../antenna/share/proj";
}

} // namespace

bool isOnEarth(Vec2 degrees) {
    return Box{{-180, -90}, {360, 90}}.contains(degrees);
}

void DegreeExtent::include(Vec2 degrees) {
    DegreeExtent point;
    point.atlantic_ = Box{eastOf(-180, degrees), eastOf(-180, degrees)};
    point.pacific_ = Box{eastOf(0, degrees), eastOf(0, degrees)};
    include(point);
}

void DegreeExtent::include(const DegreeExtent& other) {
    if (!atlantic_) {
        *this = other;
    } else if (other.atlantic_) {
        atlantic_ = atlantic_->joinedWith(*other.atlantic_);
        pacific_ = pacific_.joinedWith(other.pacific_);
    }
}

std::optional<Box> DegreeExtent::bounds() const {
    return atlantic_ && pacific_.size().x + 1 < atlantic_->size().x ? pacific_ : atlantic_;
}

struct CoordinateSystem::Handles {
    using Object = std::unique_ptr<PJ, decltype(&proj_destroy)>;

    static Object own(PJ* object) { return {object, proj_destroy}; }

    std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context{proj_context_create(),
                                                                         proj_context_destroy};
    Object fromDegrees = own(nullptr);
};

CoordinateSystem::CoordinateSystem(const std::string& name) : name_(name) {
    if (name == degreesCrs) {
        return;
    }
    handles_ = std::make_unique<Handles>();
    PJ_CONTEXT* context = handles_->context.get();
    proj_log_level(context, PJ_LOG_NONE);
    proj_context_set_enable_network(context, 0);
    if (const std::string folder = bundledProjData(); std::filesystem::exists(folder)) {
        proj_context_set_search_paths(context, 1, std::array{folder.c_str()}.data());
    }
    // PROJ would take any other text for part of some system's title.
    if (name.find_first_of(":=[") != std::string::npos) {
        const auto operation =
            Handles::own(proj_create_crs_to_crs(context, degreesCrs, name.c_str(), nullptr));
        handles_->fromDegrees.reset(operation ? proj_normalize_for_visualization(context, operation.get())
                                              : nullptr);
    }
    if (proj_context_get_database_path(context) == nullptr) {
        throw std::runtime_error(
            "PROJ's database is missing; install proj-data, or name its folder in PROJ_DATA");
    }
    if (!handles_->fromDegrees) {
        throw InputError(fmt::format(
            R"(PROJ knows no coordinate system {}; give "crs" a code such as "EPSG:32632")", inQuotes(name)));
    }
}

CoordinateSystem::~CoordinateSystem() = default;

bool CoordinateSystem::isInAngles() const {
    return !handles_ || proj_degree_output(handles_->fromDegrees.get(), PJ_FWD) != 0;
}

Vec2 CoordinateSystem::toDegrees(Vec2 point) const {
    const PJ_COORD given = proj_coord(point.x, point.y, 0, HUGE_VAL);
    const PJ_XY degrees = (handles_ ? proj_trans(handles_->fromDegrees.get(), PJ_INV, given) : given).xy;
    if (!isOnEarth({degrees.x, degrees.y})) {
        throw InputError(
            fmt::format("[{}, {}] is no place on Earth in {}", point.x, point.y, inQuotes(name_)));
    }
    return {degrees.x, degrees.y};
}

Vec2 CoordinateSystem::fromDegrees(Vec2 degrees) const {
    const PJ_COORD given = proj_coord(eastOf(-180, degrees).x, degrees.y, 0, HUGE_VAL);
    const PJ_XY point = proj_trans(handles_->fromDegrees.get(), PJ_FWD, given).xy;
    if (!std::isfinite(point.x + point.y)) {
        throw InputError(
            fmt::format("longitude {}, latitude {} lies beyond {}", degrees.x, degrees.y, inQuotes(name_)));
    }
    return {std::round(point.x * 1e4) / 1e4 + 0.0, std::round(point.y * 1e4) / 1e4 + 0.0};
}

Vec2 CoordinateSystem::metresInUnit(Vec2 degrees) const {
    constexpr double step = 0.001;
    const Vec2 here = fromDegrees(degrees);
    const Vec2 east = fromDegrees(degrees + Vec2{step, 0}) - here;
    const Vec2 north = fromDegrees(degrees - Vec2{0, std::copysign(step, degrees.y)}) - here;
    return Vec2{maths::cos(toRadians(degrees.y)) / length(east), 1 / length(north)} *
           (meanEarthRadius * toRadians(step));
}

double CoordinateSystem::gridTurn(Vec2 degrees) const {
    const Vec2 along = fromDegrees(degrees - Vec2{0, std::copysign(0.001, degrees.y)}) - fromDegrees(degrees);
    return std::abs(angleBetween({0, -std::copysign(1, degrees.y)}, along));
}

Projection::Projection(const WorldCrs& world)
    : name_(world.index() == 0 ? crsAbout(std::get<Vec2>(world)) : std::get<std::string>(world)),
      system_(name_), aboutCentre_(world.index() == 0) {
    if (system_.isInAngles()) {
        throw InputError(
            fmt::format("the world's crs must be a projected one, and {} is in angles", inQuotes(name_)));
    }
}

Vec2 Projection::operator()(Vec2 degrees) const {
    // Here lengths round the centre come out 2% too long.
    constexpr double farthest = 0.343 * meanEarthRadius;
    const Vec2 point = system_.fromDegrees(degrees);
    if (aboutCentre_ && length(point) > farthest) {
        throw InputError(fmt::format(
            R"(longitude {:g}, latitude {:g} is {:.0f} km from the world's centre, so distances on a flat map would be )"
            R"(over 2% out; mend it, or choose a projection with world.crs, such as "{}")",
            degrees.x, degrees.y, length(point) / 1000, name_));
    }
    return point;
}

} // namespace antenna
