#pragma once

#include "widgets/plan_editor.h"

#include <QString>

class QWidget;

namespace rw {

/// Something done to a whole fleet, offered in the Plan menu and beside the fleet's name.
struct FleetAction {
    const char* name;
    QString text;
    /// Returns the path of the field to look at next; empty if nothing was done.
    std::string (*run)(QWidget* parent, PlanEditor& editor, const std::string& fleet);
};

std::vector<FleetAction> fleetActions();

} // namespace rw
