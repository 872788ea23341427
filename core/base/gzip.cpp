#include "core/base/gzip.hpp"

#include "core/base/error.hpp"
#include "core/base/function_ref.hpp"
#include "core/base/text.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>
#include <new>

namespace antenna {
namespace {

void inflateBlocks(std::string_view bytes, FunctionRef<void(std::string_view)> take) {
    constexpr int gzipWrapper = 16;
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + gzipWrapper) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    std::array<char, 1 << 18> block{};
    for (bool ended = false; !ended;) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = block.size();
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw InputError(status == Z_BUF_ERROR ? "is a gzip file that is cut short"
                                                   : "is a damaged gzip file");
        }
        take({block.data(), block.size() - stream.avail_out});
        if (status == Z_STREAM_END) {
            // Joined files follow one another, and some programs pad the last with zeros.
            ended = bytes.find_first_not_of('\0', bytes.size() - stream.avail_in) == std::string_view::npos;
            inflateReset(&stream);
        }
    }
}

} // namespace

bool isGzip(std::string_view bytes) {
    return bytes.starts_with("\x1F\x8B");
}

std::string gunzip(std::string_view bytes, std::uint64_t limit) {
    // The size that a file states wraps at 4 GB and can lie, so it is counted.
    std::uint64_t size = 0;
    inflateBlocks(bytes, [&](std::string_view block) {
        size += block.size();
        if (size > limit) {
            throw InputError("unpacks to more than the limit of " + byteSize(limit));
        }
    });
    std::string plain;
    plain.reserve(size);
    inflateBlocks(bytes, [&](std::string_view block) { plain += block; });
    return plain;
}

} // namespace antenna
