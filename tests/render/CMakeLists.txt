# The headless context is the program's.
if(TARGET carom_app)
  carom_tests(carom_app)
endif()

add_test(NAME render_shaders COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shaders.sh
                                     ${PROJECT_SOURCE_DIR}/shaders)
set_tests_properties(render_shaders PROPERTIES LABELS render)
