#include "core/import/maps/cells.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <boost/endian/conversion.hpp>
#include <fmt/core.h>
#include <stb/stb_image.h>
#include <utility>

namespace antenna::maps {
namespace {

/// By level, from black up to `white`.
std::vector<bool> blockedLevels(std::size_t white, FunctionRef<bool(double)> isFree) {
    std::vector<bool> blocked(white + 1);
    for (std::size_t level = 0; level <= white; ++level) {
        blocked[level] = !isFree(255.0 * static_cast<double>(level) / static_cast<double>(white));
    }
    return blocked;
}

/// Takes the next number of a PGM's text, and the one space after it.
std::uint64_t takePgmNumber(std::string_view& rest) {
    constexpr std::string_view spaces = " \t\r\n\v\f";
    const auto skipTo = [&](std::size_t place) { rest.remove_prefix(std::min(place, rest.size())); };
    for (skipTo(rest.find_first_not_of(spaces)); rest.starts_with('#');
         skipTo(rest.find_first_not_of(spaces))) {
        skipTo(rest.find_first_of("\r\n"));
    }
    const std::string_view word = rest.substr(0, rest.find_first_of(spaces));
    const auto number = parseUnsigned(word);
    if (!number) {
        throw InputError(word.empty() ? "it is cut short" : "it has something else where a PGM has a number");
    }
    skipTo(word.size() + 1);
    return *number;
}

// stb_image reads these too, but takes no notice of their white level, or that one is cut short.
Cells cellsOfPgm(std::string_view rest, FunctionRef<bool(double)> isFree) {
    const bool isText = rest[1] < '4';
    const std::size_t channels = rest[1] == '3' || rest[1] == '6' ? 3 : 1;
    rest.remove_prefix(2);
    const std::uint64_t width = takePgmNumber(rest);
    Cells cells(width, takePgmNumber(rest));
    const std::uint64_t white = takePgmNumber(rest);
    if (white == 0 || white > 0xFFFF) {
        throw InputError("its white level must be from 1 to 65,535");
    }
    const std::size_t count = cells.blocked.size() * channels;
    const std::size_t depth = white > 0xFF ? 2 : 1;
    // An editor may have ended the header with two bytes.
    rest.remove_prefix(
        !isText && rest.size() == count * depth + 1 && rest[0] == '\n' && rest.data()[-1] == '\r' ? 1 : 0);
    if (!isText && rest.size() < count * depth) {
        throw InputError(fmt::format("it is cut short: it holds {} of its {}",
                                     withCommas(rest.size() / depth / channels),
                                     counted(cells.blocked.size(), "pixel")));
    }
    const std::vector<bool> blocked = blockedLevels(white * channels, isFree);
    const auto byteAt = [&](std::size_t place) -> std::uint64_t {
        return static_cast<unsigned char>(rest[place]);
    };
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t level = isText       ? takePgmNumber(rest)
                                    : depth == 1 ? byteAt(i)
                                                 : byteAt(2 * i) << 8U | byteAt(2 * i + 1);
        if (level > white) {
            throw InputError(fmt::format("a pixel is {}, above its white level of {}", level, white));
        }
        sum += level;
        if (channels == 1 || i % 3 == 2) {
            cells.blocked[channels == 1 ? i : i / 3] = blocked[std::exchange(sum, 0)];
        }
    }
    return cells;
}

/// stb_image would fill the rest in.
bool isCutShort(std::string_view bytes) {
    if (isJpeg(bytes)) {
        return bytes.find("\xFF\xD9", bytes.rfind("\xFF\xDA")) == std::string_view::npos;
    }
    return bytes.starts_with("BM") &&
           (bytes.size() < 6 ||
            bytes.size() < boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(&bytes[2])));
}

Cells cellsOfPackedImage(std::string_view bytes, FunctionRef<bool(double)> isFree) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    const auto damaged = [] { return InputError("it is damaged, cut short or too large"); };
    if (isCutShort(bytes) || stbi_info_from_memory(data, size, &width, &height, &channels) == 0) {
        throw damaged();
    }
    Cells cells(static_cast<std::uint64_t>(width),
                static_cast<std::uint64_t>(std::abs(std::int64_t{height})));
    const std::size_t kept = channels < 3 ? 2 : 4;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &width, &height, &channels, static_cast<int>(kept)),
        stbi_image_free);
    if (!pixels) {
        throw damaged();
    }
    const std::vector<bool> blocked = blockedLevels(255 * (kept - 1), isFree);
    for (std::size_t i = 0; i < cells.blocked.size(); ++i) {
        const stbi_uc* pixel = pixels.get() + i * kept;
        cells.blocked[i] =
            pixel[kept - 1] < 255 || blocked[kept == 2 ? pixel[0] : pixel[0] + pixel[1] + pixel[2]];
    }
    return cells;
}

} // namespace

Cells cellsOfImage(std::string_view bytes, FunctionRef<bool(double)> isFree) {
    if (bytes.starts_with("P5") || bytes.starts_with("P2") || bytes.starts_with("P6") ||
        bytes.starts_with("P3")) {
        return cellsOfPgm(bytes, isFree);
    }
    if (bytes.starts_with("\x89PNG\r\n\x1A\n") || bytes.starts_with("BM") || isJpeg(bytes)) {
        return cellsOfPackedImage(bytes, isFree);
    }
    throw InputError("it is no PGM, PPM, PNG, BMP or JPEG; save it as one of those");
}

bool isJpeg(std::string_view bytes) {
    return bytes.starts_with("\xFF\xD8\xFF");
}

} // namespace antenna::maps
