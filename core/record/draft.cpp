#include "core/record/draft.hpp"

#include "core/base/error.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>

namespace antenna {
namespace {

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

} // namespace antenna
