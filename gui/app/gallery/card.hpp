#pragma once

#include "core/scenario/scenario.hpp"
#include "gui/session/worker_thread.hpp"
#include "gui/world/drawing/scene.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QPaintEvent>

#include <vector>

namespace antenna::gui {

/// A moment of a scenario, some way into it.
struct Glimpse {
    Frame frame;
    /// For the trails, the newest first.
    std::vector<Positions> past;

    /// Runs it for a few hundred ticks, or a fraction of a second.
    static Glimpse of(const Scenario& scenario, const BackgroundTask::Reply& reply);
};

/// A button with a title and a line, beside a picture of one world or of several side by side.
class GalleryCard : public QAbstractButton {
public:
    GalleryCard(const QString& title, QString line, int worlds = 1);

    void addGlimpse(Glimpse glimpse);
    bool complete() const { return std::ssize(glimpses_) == worlds_; }
    /// A second button, in its lower corner.
    void addLink(QAction* action);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QRect pictureBox(int world) const;

    QString line_;
    int worlds_;
    std::vector<Glimpse> glimpses_;
};

} // namespace antenna::gui
