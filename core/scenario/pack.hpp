#pragma once

#include "core/scenario/scenario.hpp"

#include <map>

namespace antenna {

/// Files that travel together: a scenario, all that it reads, and its strategies' Python source.
struct Pack {
    static constexpr const char* scenarioFile = "scenario.json";
    static constexpr const char* codeFolder = "code";
    /// The parameter of an `external` strategy that names a class in the code folder.
    static constexpr const char* classKey = "stored_class";
    /// The controller that decides for such a strategy, when it is started in the code folder.
    static constexpr const char* classController = "python3 -m antenna";

    /// Hands over a file's bytes, a piece at a time.
    using Content = std::function<void(FunctionRef<void(std::string_view)>)>;

    /// By their paths within the pack.
    std::map<std::string, Content> files;

    static Pack of(const ScenarioDocument& document);
    /// What a Packer gave to a folder.
    static Pack inputsIn(const std::filesystem::path& folder);
    /// Writes those that the folder lacks. Throws InputError for a path that would lead out of it.
    void writeTo(const std::filesystem::path& folder) const;
};

/// Gives the files of one or more scenarios their places in a pack: under files/, or files-2/ and so on where
/// names clash. What is not an ordinary file stays where it is.
class Packer {
public:
    void add(ScenarioDocument document);
    /// The text of a document that was added. `root` leads from its own folder to the pack's, as "../" does.
    std::string textOf(ScenarioDocument document, const std::string& root = "") const;
    const Pack& pack() const { return pack_; }

private:
    void place(const std::filesystem::path& file);

    Pack pack_;
    std::map<std::filesystem::path, std::string> places_;
    /// By a file's own name, the number of the last folder that has one.
    std::map<std::string, int> lastFolders_;
};

} // namespace antenna
