#include "core/base/text_file.hpp"

#include "core/base/error.hpp"
#include "core/base/function_ref.hpp"
#include "core/base/stop.hpp"
#include "core/base/text.hpp"

#include <boost/locale/utf.hpp>
#include <fmt/core.h>
#include <iconv.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <memory>
#include <new>

namespace antenna {
namespace {

/// `unit` is the encoding's, in bytes.
std::string toUtf8(std::string bytes, const char* encoding, std::size_t unit) {
    const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", encoding), iconv_close);
    std::string text;
    std::array<char, 1 << 16> block{};
    char* in = bytes.data();
    for (std::size_t left = bytes.size(); left >= unit;) {
        char* out = block.data();
        std::size_t room = block.size();
        const bool stuck =
            iconv(converter.get(), &in, &left, &out, &room) == std::size_t(-1) && errno != E2BIG;
        text.append(block.data(), out);
        if (stuck && left >= unit) {
            // Windows reads its five unassigned bytes as these control characters, so that none is lost.
            text += unit == 1 ? std::string{'\xC2', *in} : "\uFFFD";
            in += unit;
            left -= unit;
        }
    }
    return text;
}

bool isUtf8(std::string_view bytes) {
    namespace utf = boost::locale::utf;
    for (auto next = bytes.begin(); next != bytes.end();) {
        const utf::code_point code = utf::utf_traits<char>::decode(next, bytes.end());
        if (code == utf::illegal || code == utf::incomplete) {
            return false;
        }
    }
    return true;
}

void unifyLineEnds(std::string& text) {
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t i = kept; i < text.size(); ++i) {
        if (text[i] != '\r') {
            text[kept++] = text[i];
        } else if (i + 1 == text.size() || text[i + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
}

void inflateBlocks(std::string_view bytes, FunctionRef<void(std::string_view)> take) {
    constexpr int gzipWrapper = 16;
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + gzipWrapper) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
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

std::string readFile(const std::filesystem::path& path, std::uint64_t limit, std::string_view what) {
    const auto refusal = [&](const std::string& text) {
        return InputError(Problem{.source = path.string(), .text = text});
    };
    const auto tooLarge = [&] { return refusal(fmt::format("{} may be at most {}", what, byteSize(limit))); };

    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        throw refusal(fmt::format("is a folder, not {}", what));
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw refusal("cannot be read: " + std::generic_category().message(errno));
    }
    std::string bytes;
    // A pipe has no size, so the limit is also checked while reading.
    if (const auto size = std::filesystem::file_size(path, error); !error) {
        if (size > limit) {
            throw tooLarge();
        }
        bytes.reserve(size);
    }
    std::array<char, 1 << 16> block{};
    while (file.read(block.data(), block.size()) || file.gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
        stopIfAsked();
        if (bytes.size() > limit) {
            throw tooLarge();
        }
    }
    if (file.bad()) {
        throw refusal("cannot be read to its end");
    }
    return bytes;
}

std::string decodeText(std::string bytes) {
    const bool marked = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (marked || (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))) {
        const bool bigEndian = bytes[0] == '\xFE' || bytes[0] == '\0';
        bytes = toUtf8(std::move(bytes), bigEndian ? "UTF-16BE" : "UTF-16LE", 2);
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.erase(0, 3);
    }
    if (!isUtf8(bytes)) {
        bytes = toUtf8(std::move(bytes), "CP1252", 1);
    }
    unifyLineEnds(bytes);
    return bytes;
}

std::string firstBytesOf(const std::filesystem::path& path, std::size_t count) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
        return {};
    }
    std::string start(count, '\0');
    start.resize(static_cast<std::size_t>(
        std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount()));
    return start;
}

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
