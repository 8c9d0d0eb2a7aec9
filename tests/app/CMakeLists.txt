carom_tests(carom_app)
target_compile_definitions(app_helpers PRIVATE CAROM_PROGRAM="$<TARGET_FILE:carom_program>")
add_dependencies(app_helpers carom_program)
set_property(TEST app_search APPEND PROPERTY LABELS threads)
