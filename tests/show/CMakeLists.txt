# carom_app has the headless context.
carom_tests(carom_app)
set_property(TEST show_pipeline APPEND PROPERTY LABELS threads)
