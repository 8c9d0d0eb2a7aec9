cmake_minimum_required(VERSION 3.21)
project(carom VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "A 2D ball physics engine and OpenGL renderer")

option(CAROM_RENDERER "Build the renderer library" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_PROGRAM "Build the carom program" ${CAROM_RENDERER})
option(CAROM_TESTS "Build the tests" OFF)
option(CAROM_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(cmake/modules.cmake)

add_subdirectory(third_party)
set(modules base physics)
if(CAROM_RENDERER)
  list(APPEND modules render)
endif()
if(CAROM_PROGRAM)
  list(APPEND modules scene media show app)
endif()
foreach(module IN LISTS modules)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
    add_subdirectory(src/${module})
  endif()
endforeach()

if(CAROM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
