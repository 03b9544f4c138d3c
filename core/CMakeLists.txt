# Plans, models and results know nothing of Qt.
add_library(rackwright_core STATIC)
rackwright_sources(rackwright_core plan math models results topics explore)
target_link_libraries(rackwright_core PRIVATE Boost::headers)


add_library(rackwright_io STATIC)
rackwright_sources(rackwright_io io)
rackwright_resources(rackwright_io data data/*.json data/examples/*.json)
find_package(SQLite3 3.36 REQUIRED)
find_package(yaml-cpp REQUIRED)
# yaml-cpp's target has had a namespace only since 0.8.
target_link_libraries(rackwright_io PUBLIC rackwright_core Qt6::Core PRIVATE SQLite::SQLite3 nlohmann_json::nlohmann_json
                      $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
# libzip's own CMake package fails unless its command-line tools are installed too.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET GLOBAL xlsxwriter)
target_link_libraries(rackwright_io PRIVATE PkgConfig::libzip PkgConfig::xlsxwriter)
