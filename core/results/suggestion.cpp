#include "core/results/suggestion.h"

#include "core/plan/field_access.h"

namespace rw {

void Suggestion::applyTo(Plan& plan) const {
    for (const std::string& assignment : assignments) {
        applyAssignment(plan, assignment);
    }
}

} // namespace rw
