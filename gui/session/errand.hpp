#pragma once

#include <QObject>

#include <atomic>
#include <functional>
#include <memory>

namespace antenna::gui {

/// Does one piece of work at a time off the window's thread.
class Errand : public QObject {
    Q_OBJECT

public:
    /// The work's line back to the window.
    class Line {
    public:
        explicit Line(Errand& owner) : owner_(&owner) {}

        bool cancelled() const { return *cancelled_; }
        /// Runs `deliver` on the window's thread, unless the work has been cancelled by then.
        void post(std::function<void()> deliver) const;

    private:
        friend class Errand;
        Errand* owner_;
        std::shared_ptr<std::atomic<bool>> cancelled_ = std::make_shared<std::atomic<bool>>(false);
    };

    explicit Errand(QObject* parent = nullptr);
    ~Errand() override;

    /// Cancels the work before, without waiting for it. `work` must own all that it uses.
    void start(std::function<void(const Line&)> work);
    void cancel();
    bool running() const { return running_; }

signals:
    /// The work threw. finished() follows.
    void failed(const QString& message);
    void finished();

private:
    struct Pool;

    Line line_{*this};
    bool running_ = false;
    std::unique_ptr<Pool> pool_;
};

} // namespace antenna::gui
