#include "core/base/output_file.hpp"

#include "core/base/error.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>

namespace antenna {
namespace {

Problem writeFailure(const std::filesystem::path& path) {
    return {.source = path.string(), .text = "cannot be written: " + std::generic_category().message(errno)};
}

namespace fs = std::filesystem;

/// Fails if the name is taken, so that two runs never share a draft.
std::error_code createAfresh(const fs::path& path) {
    std::FILE* file = std::fopen(path.c_str(), "wxe");
    if (file == nullptr) {
        return {errno, std::generic_category()};
    }
    std::fclose(file);
    return {};
}

/// Locks a byte far past any data, and clear of SQLite's locks. Some file systems have no locks at all.
bool isClaimedByAnother(std::FILE* file) {
    struct flock lock{};
    lock.l_type = F_WRLCK;
    lock.l_start = off_t{1} << 60U;
    lock.l_len = 1;
    return fcntl(fileno(file), F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES);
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

fs::path journalOf(const fs::path& database) {
    return database.string() + "-journal";
}

Draft::Draft(const fs::path& destination) {
    const auto refusal = [&](const std::string& why) {
        return InputError(Problem{.source = destination.string(), .text = "cannot be written: " + why});
    };
    std::error_code error;
    // Absolute, so that SQLite takes no name for a URI; through links, so that they are not replaced.
    destination_ = fs::weakly_canonical(fs::absolute(destination, error), error);
    if (error || destination_.empty()) {
        throw refusal(error ? error.message() : "it has no name");
    }
    nameWasFree_ = !fs::exists(destination_, error);
    claim_.reset(std::fopen(destination_.c_str(), "ae"));
    if (!claim_) {
        throw refusal(std::generic_category().message(errno));
    }
    if (isClaimedByAnother(claim_.get())) {
        throw refusal("another run is writing to it");
    }
    path_ = destination_ = fs::canonical(destination_);
    if (fs::is_empty(destination_)) {
        return;
    }
    for (int attempt = 1; (error = createAfresh(path_)) == std::errc::file_exists; ++attempt) {
        path_.replace_filename(fmt::format("{}.partial{}{}", destination_.stem().string(),
                                           attempt == 1 ? "" : std::to_string(attempt),
                                           destination_.extension().string()));
    }
    if (error) {
        throw refusal("its folder takes no new file: " + error.message());
    }
    fs::permissions(path_, fs::status(destination_).permissions(), error);
}

void Draft::publish() {
    if (path_ != destination_) {
        // Left by a killed run, or by a program that has the old file open, they would be taken for the new
        // one's.
        std::error_code ignored;
        for (const char* ending : {"-journal", "-wal", "-shm"}) {
            fs::remove(destination_.string() + ending, ignored);
        }
        fs::rename(path_, destination_);
        path_ = destination_;
    }
    claim_.reset();
}

void Draft::discard() noexcept {
    if (!claim_) {
        return;
    }
    std::error_code ignored;
    if (path_ == destination_ && !nameWasFree_) {
        fs::resize_file(path_, 0, ignored);
    } else {
        fs::remove(path_, ignored);
    }
    fs::remove(journalOf(path_), ignored);
    claim_.reset();
}

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "antenna-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::filesystem::filesystem_error("", name, {errno, std::generic_category()});
    }
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

} // namespace antenna
