# All but main() is a library, so that tests drive the real window and commands.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(rackwright_app STATIC ${sources})
rackwright_batches(rackwright_app ${sources})
set_target_properties(rackwright_app PROPERTIES AUTOMOC ON)
target_compile_definitions(rackwright_app PUBLIC RACKWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(rackwright_app PUBLIC rackwright_widgets PRIVATE CLI11::CLI11)

add_executable(rackwright main.cpp)
target_link_libraries(rackwright PRIVATE rackwright_app)

if(WIN32)
    # The macros of windows.h must not reach the rest of a batch.
    set_source_files_properties(platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(rackwright PRIVATE ${PROJECT_SOURCE_DIR}/installer/desktop/rackwright.manifest)
elseif(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(TARGET rackwright POST_BUILD COMMAND rackwright --man-page > ${PROJECT_BINARY_DIR}/rackwright.1
                       VERBATIM)
endif()
