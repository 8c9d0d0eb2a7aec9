carom_tests(carom_media)
set_property(TEST media_clip APPEND PROPERTY LABELS threads)
