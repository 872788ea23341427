#pragma once

#include "core/jobs/jobs.hpp"
#include "core/scenario/catalogue.hpp"

#include <memory>

namespace antenna::node {

/// Makes each follower of a run a process of its own, which is this program again. The simulator plays their
/// bodies, and the air between their datagrams.
class Rehearsal {
public:
    Rehearsal(const ScenarioRequest& request, const Catalogue& catalogue);
    ~Rehearsal();

    /// To play the request with. It must not outlive this.
    const Catalogue& catalogue() const { return catalogue_; }

    struct Shared;

private:
    std::unique_ptr<Shared> shared_;
    Catalogue catalogue_;
};

class Seal;

/// The other end: answers the simulator on standard input and output, until that ends.
void rehearse(const Scenario& scenario, const std::string& name, const Seal& seal, const std::string& listen,
              const std::string& air);

} // namespace antenna::node
