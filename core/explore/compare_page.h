#pragma once

#include "core/explore/compare.h"

// A comparison in words and tables.

namespace rw {

enum class RowNames : std::uint8_t { Labels, Paths };

/// Which plan is cheapest, and by how much.
std::string comparisonAnswer(const PlanComparison& comparison);
/// Whether all train the same model, and it matters: someone chose it, or the platforms differ.
bool comparesOneRun(ComparedPlans plans);
/// A sentence each; empty where the figure doesn't tell the plans apart.
std::string quickestToTrain(const PlanComparison& comparison);
std::string cheapestGpuHour(const PlanComparison& comparison);
/// What makes it unfair, and which plans break a limit.
std::vector<std::string> comparisonCaveats(const PlanComparison& comparison);
/// The change in cost to one plan, and its largest cause.
std::string waterfallAnswer(const PlanComparison& comparison, std::size_t plan);

TableData comparedInputsTable(const PlanComparison& comparison, RowNames names);
/// Each value with its change from the reference.
TableData comparedFiguresTable(const PlanComparison& comparison);
/// In whole units of money, and cents an hour, rounded so that the rows add up to the total.
TableData waterfallTable(const PlanComparison& comparison, std::size_t plan, RowNames names);

} // namespace rw
