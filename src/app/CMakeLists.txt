# All of the program but main.c is a library, so that tests can call into it.
file(GLOB sources CONFIGURE_DEPENDS *.c measure/*.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(carom_app STATIC ${sources})
carom_source_settings(carom_app)
target_link_libraries(carom_app PUBLIC carom_show carom_glad_egl PkgConfig::jansson)

# A benchmark's report says how the program was built.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " flags ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${CAROM_FLOAT_FLAGS})
string(REGEX REPLACE "[\"\\]" "" flags "${flags}")
set_property(SOURCE measure/report.c PROPERTY COMPILE_DEFINITIONS
             "BUILD_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}\""
             "BUILD_FLAGS=\"${flags}\"")

add_subdirectory(view)
target_link_libraries(carom_app PUBLIC carom_view)

add_executable(carom_program main.c)
carom_source_settings(carom_program)
target_link_libraries(carom_program PRIVATE carom_app)
set_target_properties(carom_program PROPERTIES OUTPUT_NAME carom
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
