carom_module(show carom_scene carom_media carom_render)
carom_embed(carom_show reveal_pictures ${PROJECT_SOURCE_DIR}/scenes/pictures/fox.png)
