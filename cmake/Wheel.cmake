if(NOT SKBUILD_PROJECT_VERSION VERSION_EQUAL PROJECT_VERSION)
  message(FATAL_ERROR "pyproject.toml and CMakeLists.txt give different versions")
endif()

# What `pip install` adds to the Python files: the engine, and the program.
install(TARGETS antenna_python DESTINATION antenna)
install(TARGETS antenna DESTINATION antenna/bin)
# Controllers get a copy of the package, since a whole site-packages on their path would hide their own. It
# lies where the program looks for it, and where the engine does from Python's own folder.
foreach(prefix antenna ${SKBUILD_DATA_DIR})
  install(DIRECTORY python/antenna DESTINATION ${prefix}/share/antenna/python FILES_MATCHING
    PATTERN *.py PATTERN __pycache__ EXCLUDE)
endforeach()

option(ANTENNA_BUNDLE "Add PROJ's database and the libraries' notices, for a wheel that will hold them" OFF)
if(ANTENNA_BUNDLE)
  find_file(PROJ_DATABASE proj.db PATH_SUFFIXES share/proj REQUIRED)
  install(FILES ${PROJ_DATABASE} DESTINATION antenna/share/proj)
  set(notices ${PROJECT_BINARY_DIR}/notices)
  add_custom_target(antenna_notices ALL VERBATIM
    COMMAND ${CMAKE_CURRENT_LIST_DIR}/package/notices.sh $<TARGET_FILE:antenna> ${notices})
  install(DIRECTORY ${notices} DESTINATION ${SKBUILD_METADATA_DIR})
endif()
