# What `cmake --install` and CPack install, and the package that find_package(Antenna) finds.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_sources ${CMAKE_CURRENT_LIST_DIR}/package)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Antenna)

# Those that the manual names. What they include is installed with them.
set(headers
  agents/catalogue.hpp
  cli/command_line.hpp
  core/base/declaration.hpp
  core/engine/account.hpp
  core/engine/situation.hpp
  core/robot/perception.hpp
  core/run/run_scenario.hpp
  core/space/forms.hpp)

function(antenna_install_libraries export)
  foreach(target IN LISTS ARGN)
    # Boost is only headers, compiled into our libraries, so programs that link ours need not find it.
    get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
    list(FILTER libraries EXCLUDE REGEX "Boost::headers")
    set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
  endforeach()
  install(TARGETS ${ARGN} EXPORT ${export} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/antenna)
  install(EXPORT ${export} NAMESPACE Antenna:: DESTINATION ${package_folder})
endfunction()

install(TARGETS antenna)
antenna_install_libraries(AntennaTargets antenna_core antenna_agents antenna_node antenna_cli)

if(ANTENNA_GUI)
  list(APPEND headers gui/run_window.hpp)
  install(TARGETS antenna-gui)
  antenna_install_libraries(AntennaGuiTargets antenna_gui)
  install(FILES ${package_sources}/antenna.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES ${package_sources}/antenna.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

while(headers)
  list(POP_BACK headers header)
  if(NOT header IN_LIST installed_headers)
    list(APPEND installed_headers ${header})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/antenna/${folder})
    file(STRINGS ${header} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"(.*)\"" "\\1")
    list(APPEND headers ${includes})
  endif()
endwhile()

configure_package_config_file(${package_sources}/AntennaConfig.cmake.in AntennaConfig.cmake
  INSTALL_DESTINATION ${package_folder})
# Every release works with programs written for an earlier one.
write_basic_package_version_file(AntennaConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/AntennaConfig.cmake ${PROJECT_BINARY_DIR}/AntennaConfigVersion.cmake
  DESTINATION ${package_folder})

set(python_litter PATTERN __pycache__ EXCLUDE PATTERN .mypy_cache EXCLUDE)
# The programs look for the Python module here, beside their own folder.
install(DIRECTORY python/antenna DESTINATION share/antenna/python ${python_litter})
if(ANTENNA_PYTHON)
  install(TARGETS antenna_python DESTINATION share/antenna/python/antenna)
  # Where Debian's Python looks.
  file(CREATE_LINK ../../../share/antenna/python/antenna ${PROJECT_BINARY_DIR}/python/link SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/python/link DESTINATION lib/python3/dist-packages RENAME antenna)
endif()
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/antenna ${python_litter})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME antenna)
set(CPACK_PACKAGE_CONTACT "The Antenna developers")
set(CPACK_PACKAGE_DESCRIPTION "Runs, sweeps and compares scenarios from the command line, and shows them in a window.
Includes the C++ library and the Python package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(ANTENNA_GUI)
  # Qt loads these as it runs, so no link names them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3, python3-numpy, ffmpeg")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openmpi-bin, libopenmpi-dev, libfmt-dev, nlohmann-json3-dev, \
libhwy-dev, libsleef-dev, libsqlitecpp-dev, libsqlite3-dev, libzstd-dev, libpugixml-dev, zlib1g-dev, \
libyaml-cpp-dev, libstb-dev, libpolyclipping-dev, libproj-dev, libsodium-dev, cyclonedds-dev, qt6-base-dev, qt6-svg-dev")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${package_sources}/prerm)
include(CPack)
