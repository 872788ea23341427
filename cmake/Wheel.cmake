if(NOT SKBUILD_PROJECT_VERSION VERSION_EQUAL PROJECT_VERSION)
  message(FATAL_ERROR "pyproject.toml and CMakeLists.txt give different versions")
endif()

# What `pip install` adds to the Python files: the engine, the program, and the package where the program
# looks for it. Controllers get that copy, since a whole site-packages on their path would hide their own.
install(TARGETS antenna_python DESTINATION antenna)
install(TARGETS antenna DESTINATION ${SKBUILD_SCRIPTS_DIR})
install(DIRECTORY python/antenna DESTINATION ${SKBUILD_DATA_DIR}/share/antenna/python FILES_MATCHING
  PATTERN *.py PATTERN __pycache__ EXCLUDE)
