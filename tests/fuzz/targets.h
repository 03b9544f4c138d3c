#pragma once

#include <span>
#include <string_view>

namespace rw::test {

struct FuzzTarget {
    std::string_view name; // also that of its folder under inputs/
    /// Returns if the bytes are read soundly or refused clearly, and throws otherwise.
    void (*run)(std::string_view bytes);
};

std::span<const FuzzTarget> fuzzTargets();

/// Reads the bytes as a plan and as each kind of table, and looks for flaws in the results of whatever takes them.
/// Too slow to fuzz with, so it is run on the inputs that the targets have found.
void checkResultsOf(std::string_view bytes);

} // namespace rw::test
