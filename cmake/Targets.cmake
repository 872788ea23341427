# Gives a target the project's warnings, and batches its sources by folder.
function(antenna_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # GCC would pack each Vec2 into a register by way of the stack, and then wait for it.
  target_compile_options(${target} PRIVATE
    -fno-tree-slp-vectorize -fno-math-errno -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${ANTENNA_WERROR}>:-Werror>)
  if(CMAKE_POSITION_INDEPENDENT_CODE)
    # Without this, such code may inline none of its own functions.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 reports these inside the standard library's own string and optional code.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()

  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ANTENNA_BATCHES} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME batch)
    # Highway includes such a file again for each instruction set, so it must stand alone.
    if(source MATCHES "_simd\\.cpp$")
      # Four lanes are all that we use, which rules out sizeless vectors and gains nothing from wider ones.
      set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS
        "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
    else()
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${batch}")
    endif()
  endforeach()
endfunction()

# antenna_library(core) makes Antenna::core from every source below the current folder but main.cpp.
function(antenna_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.hpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(antenna_${name} STATIC ${sources})
  add_library(Antenna::${name} ALIAS antenna_${name})
  set_target_properties(antenna_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(antenna_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  antenna_configure(antenna_${name})
endfunction()
