# Bundles all that the program needs but the C library: Qt's plugins, the libraries, the fonts, and their licences.
# Qt's own deployment script covers Linux only from Qt 6.5.

set(program ${prefix}/bin/rackwright)
set(bundle ${prefix}/lib/rackwright)

set(plugins platforms/libqxcb platforms/libqoffscreen imageformats/libqjpeg imageformats/libqsvg
            platforminputcontexts/libcomposeplatforminputcontextplugin
            platforminputcontexts/libibusplatforminputcontextplugin)
set(bundled)
foreach(plugin IN LISTS plugins)
    cmake_path(GET plugin PARENT_PATH kind)
    file(COPY ${CPACK_RACKWRIGHT_QT_PLUGINS}/${plugin}.so DESTINATION ${bundle}/plugins/${kind})
    list(APPEND bundled ${CPACK_RACKWRIGHT_QT_PLUGINS}/${plugin}.so)
endforeach()
file(COPY ${CMAKE_CURRENT_LIST_DIR}/qt.conf DESTINATION ${prefix}/bin NO_SOURCE_PERMISSIONS)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} MODULES ${bundled} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv)\\.so")
file(COPY ${libraries} DESTINATION ${bundle} FOLLOW_SYMLINK_CHAIN)
# An RPATH, unlike a RUNPATH, serves the libraries and plugins too, so they stay as Debian built them.
run(patchelf --force-rpath --set-rpath $ORIGIN/../lib/rackwright ${program})

run(dpkg-query --listfiles fonts-dejavu-core fonts-inter fonts-wqy-microhei)
string(REGEX MATCHALL "[^\n]*/(DejaVuSans(Mono)?\\.ttf|Inter-[A-Za-z]+\\.[ot]tf|wqy-microhei\\.ttc)" fonts "${output}")
file(COPY ${fonts} ${CMAKE_CURRENT_LIST_DIR}/fonts.conf DESTINATION ${bundle}/fonts NO_SOURCE_PERMISSIONS)

# By the end of the path, since dpkg knows some files under /lib and others under /usr/lib.
list(APPEND bundled ${libraries} ${fonts})
list(TRANSFORM bundled REPLACE "^.*(/[^/]+/[^/]+)$" "*\\1")
run(dpkg-query --search ${bundled})
string(REGEX REPLACE ":[^\n]*\n?" ";" packages "${output}")
list(APPEND packages ${compiled_in})
list(REMOVE_ITEM packages "")
list(REMOVE_DUPLICATES packages)
copy_notices(${packages})
run(dpkg-query --show "--showformat=\${Package}: source package \${source:Package} \${source:Version}\n" ${packages})
file(WRITE ${notices}/README "The archive holds files of these Debian packages, unchanged. Each one's notice is beside this file, and the
licences that the notices cite are in common-licenses. `apt-get source NAME=VERSION` fetches a source package.

${output}
")
file(COPY /usr/share/common-licenses DESTINATION ${notices})
