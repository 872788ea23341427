#include "core/base/output_file.hpp"

#include "core/base/error.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace antenna {
namespace {

Problem writeFailure(const std::filesystem::path& path) {
    return {.source = path.string(), .text = "cannot be written: " + std::generic_category().message(errno)};
}

} // namespace

OutputFile::OutputFile(const std::filesystem::path& path, Mode mode)
    : OutputFile(std::fopen(path.c_str(), mode == Mode::Append ? "abe" : "wbe"), path) {}

OutputFile OutputFile::standardOutput() {
    return {fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "wb"), "standard output"};
}

OutputFile::OutputFile(std::FILE* file, std::filesystem::path name)
    : path_(std::move(name)), file_(file, std::fclose) {
    if (!file_ && (errno == ENOSPC || errno == EDQUOT)) {
        throw std::runtime_error(writeFailure(path_).message());
    }
    if (!file_) {
        throw InputError(writeFailure(path_));
    }
}

void OutputFile::write(std::string_view text) {
    if (!text.empty() && std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) {
        throw std::runtime_error(writeFailure(path_).message());
    }
}

void OutputFile::flush() {
    if (std::fflush(file_.get()) != 0) {
        throw std::runtime_error(writeFailure(path_).message());
    }
}

void saveFile(const std::filesystem::path& path, std::string_view content) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    const bool replacing = fs::is_regular_file(status);
    if (fs::exists(status) && !replacing) {
        // A device or a pipe must be written to, not replaced.
        OutputFile file(path);
        file.write(content);
        file.flush();
        return;
    }
    const fs::path destination = replacing ? fs::canonical(path) : path;
    const fs::path draft = destination.string() + "." + std::to_string(getpid()) + ".part";
    try {
        OutputFile file(draft);
        file.write(content);
        file.flush();
        if (replacing) {
            fs::permissions(draft, status.permissions(), ignored);
        }
        fs::rename(draft, destination);
    } catch (const InputError& error) {
        throw InputError(Problem{.source = path.string(), .text = error.problems().front().text});
    } catch (const std::exception& error) {
        fs::remove(draft, ignored);
        // The draft's name would mean nothing to the user.
        std::string text = error.what();
        throw std::runtime_error(
            text.starts_with(draft.string()) ? text.replace(0, draft.string().size(), path.string()) : text);
    }
}

} // namespace antenna
