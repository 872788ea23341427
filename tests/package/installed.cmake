# Installs the build to a scratch prefix and uses it as a user would: the program, the Python module, and the
# manual's examples and snippets.
# Takes SOURCE, BUILD, CONFIG, GUI, COMPILER, FLAGS, GENERATOR, and PYTHON if the package has the engine.
set(scratch ${BUILD}/tests/package)
file(REMOVE_RECURSE ${scratch})
file(COPY ${SOURCE}/docs/examples DESTINATION ${scratch})

function(expect pattern)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${scratch}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0 OR NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "`${ARGN}` should succeed and print '${pattern}', but gave ${status}:\n${output}")
  endif()
endfunction()

function(build source folder)
  expect("Build files have been written" ${CMAKE_COMMAND} -S ${source} -B ${folder} -G ${GENERATOR}
    -DCMAKE_PREFIX_PATH=${scratch}/prefix -DCMAKE_CXX_COMPILER=${COMPILER} "-DCMAKE_CXX_FLAGS=${FLAGS}")
  expect("-ffp-contract=off" ${CMAKE_COMMAND} --build ${folder} --verbose)
endfunction()

# Moved afterwards, so that nothing can lean on the path it was installed to.
expect("AntennaConfig.cmake" ${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${scratch}/elsewhere)
file(RENAME ${scratch}/elsewhere ${scratch}/prefix)

expect("k_coverage" prefix/bin/antenna run --ticks 300 --json)
expect("\"claim\"" prefix/bin/antenna run --ticks 20 --json --strategy external
  --controller "python3 -S examples/python/claim.py")

build(examples/cpp example)
expect("\"claim\"" example/claim run --ticks 20 --json --strategy claim --set followers.0.strategy.turn=30
  --set followers.0.strategy.aside=[5,0])
expect("\"claim\"" example/claim run --ticks 20 --json --strategy external
  --controller "python3 -S examples/python/claim.py")
expect("loss 0.5: coverage 0\\.[1-9]" example/study)
expect("\nclaim " example/claim compare --ticks 20 --seeds 2 --strategies greedy,claim)
if(GUI)
  expect("Usage" ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen example/claim-gui --help)
  expect("Usage" ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen prefix/bin/antenna-gui --help)
endif()

# The manual's program and its CMakeLists.txt, as printed.
file(READ ${SOURCE}/docs/own-strategy.md page)
string(REGEX MATCH "```cpp\n([^`]*)```\n\n```cmake\n([^`]*)```" snippets "${page}")
set(lists "${CMAKE_MATCH_2}")
file(WRITE ${scratch}/printed/main.cpp "${CMAKE_MATCH_1}")
string(REGEX MATCH "```cpp\n(const antenna::Json[^`]*)```" snippets "${page}")
file(WRITE ${scratch}/printed/study.cpp "#include <core/engine/account.hpp>
#include <core/engine/situation.hpp>
#include <core/run/run_scenario.hpp>
#include <nlohmann/json.hpp>
double study(const antenna::Catalogue& catalogue) { ${CMAKE_MATCH_1} return coverage; }")
# With it, GCC would fuse the sums of a rotation if the package's options let it.
file(WRITE ${scratch}/printed/turn.cpp [[
#include <core/space/vec2.hpp>
void turn(antenna::Vec2* __restrict a, const antenna::Vec2* __restrict b) {
    *a = {a->x * b->x - a->y * b->y, a->y * b->x + a->x * b->y};
}
]])
file(WRITE ${scratch}/printed/CMakeLists.txt "${lists}" [[
target_sources(mine PRIVATE study.cpp)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_library(turn STATIC turn.cpp)
  target_compile_options(turn PRIVATE -O3 -march=x86-64-v4 -fno-lto)
  target_link_libraries(turn PRIVATE Antenna::core)
endif()
]])
build(printed mine)
expect("k_coverage" mine/mine run --ticks 220 --strategy nearest)
if(EXISTS ${scratch}/mine/libturn.a)
  execute_process(COMMAND objdump -d ${scratch}/mine/libturn.a OUTPUT_VARIABLE code COMMAND_ERROR_IS_FATAL ANY)
  if(code MATCHES "vfn?m(add|sub)")
    message(FATAL_ERROR "A multiplication and an addition were fused:\n${code}")
  endif()
endif()

if(PYTHON AND GUI)
  expect("snippets ran" ${CMAKE_COMMAND} -E env PYTHONPATH=${scratch}/prefix/lib/python3/dist-packages
    "PATH=${scratch}/prefix/bin:$ENV{PATH}" ${PYTHON} ${SOURCE}/tests/package/manual.py)
endif()
