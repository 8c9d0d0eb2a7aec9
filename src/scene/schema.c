/* The JSON Schema. It takes the usual spelling of each key and word, and leaves the checks that
 * span several keys to `carom check`. */
#include <jansson.h>

#include "base/error.h"
#include "scene/key_lookup.h"
#include "scene/reference.h"

/* Jansson's calls take NULL for a value that could not be made, and fail in turn. */
typedef struct {
    bool failed;
} schema_maker;

static void put(schema_maker *maker, json_t *object, const char *name, json_t *value)
{
    maker->failed |= json_object_set_new(object, name, value) != 0;
}

static void append(schema_maker *maker, json_t *array, json_t *value)
{
    maker->failed |= json_array_append_new(array, value) != 0;
}

static json_t *either(json_t *one, json_t *other)
{
    return json_pack("{s[oo]}", "anyOf", one, other);
}

static json_t *limit(double number)
{
    const bool is_whole = number > -1e15 && number < 1e15 && number == (double)(json_int_t)number;
    return is_whole ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *number_schema(const scene_key *key, const char *type)
{
    return json_pack("{sssoso}", "type", type, key->above_low ? "exclusiveMinimum" : "minimum",
                     limit(key_low(key)), "maximum", limit(key_high(key)));
}

static json_t *count_schema(json_t *number)
{
    return either(number, json_pack("{ssss}", "type", "string", "pattern",
                                    "^[0-9][0-9_.]*([eE][+]?[0-9]+|[kKmMgG])?$"));
}

static json_t *two_schema(const scene_key *key, const char *first, const char *second)
{
    return either(json_pack("{sssosisi}", "type", "array", "items", number_schema(key, "number"),
                            "minItems", 2, "maxItems", 2),
                  json_pack("{sss{soso}sb}", "type", "object", "properties", first,
                            number_schema(key, "number"), second, number_schema(key, "number"),
                            "additionalProperties", false));
}

static json_t *words_schema(schema_maker *maker, const scene_word *words)
{
    json_t *names = json_array();
    for (; words->name; words++)
        append(maker, names,
               same_name(words->name, "true") ? json_true() : json_string(words->name));
    return json_pack("{so}", "enum", names);
}

static json_t *key_schema(schema_maker *maker, const scene_key *key);

/* The keys of all variants are offered together; the first of a name stands for the rest. */
static void add_properties(schema_maker *maker, const scene_key *rows, json_t *properties)
{
    for (const scene_key *key = rows; key->type; key++) {
        if (key->type == KEY_TYPE_INCLUDE) add_properties(maker, key->keys, properties);
        if (!key->name) continue;
        if (!json_object_get(properties, key->name))
            put(maker, properties, key->name, key_schema(maker, key));
        for (const scene_word *word = key->choices; word && word->name; word++)
            if (word->keys) add_properties(maker, word->keys, properties);
    }
}

static json_t *map_schema(schema_maker *maker, const scene_key *rows)
{
    json_t *properties = json_object();
    add_properties(maker, rows, properties);
    return json_pack("{s[ss]sos{sb}sb}", "type", "object", "null", "properties", properties,
                     "patternProperties", "^(x-|\\$schema$)", true, "additionalProperties", false);
}

static json_t *value_schema(schema_maker *maker, const scene_key *key)
{
    switch (key->type) {
    case KEY_TYPE_BOOL: return json_pack("{ss}", "type", "boolean");
    case KEY_TYPE_FLOAT:
    case KEY_TYPE_DOUBLE: return number_schema(key, "number");
    case KEY_TYPE_COUNT: return count_schema(number_schema(key, "integer"));
    case KEY_TYPE_SEED: return count_schema(json_pack("{sssi}", "type", "integer", "minimum", 0));
    case KEY_TYPE_PAIR: return two_schema(key, "x", "y");
    case KEY_TYPE_RANGE:
        return either(number_schema(key, "number"), two_schema(key, "low", "high"));
    case KEY_TYPE_COLOR: return json_pack("{ssss}", "type", "string", "format", "color");
    case KEY_TYPE_TEXT: return json_pack("{s[sss]}", "type", "string", "number", "boolean");
    case KEY_TYPE_CHOICE: return words_schema(maker, key->choices);
    case KEY_TYPE_CUSTOM: return json_pack("{s[sss]}", "type", "string", "number", "array");
    case KEY_TYPE_MAP: return map_schema(maker, key->keys);
    default: return json_pack("{ss}", "type", "string");
    }
}

static json_t *key_schema(schema_maker *maker, const scene_key *key)
{
    json_t *schema = value_schema(maker, key);
    if (key->shorthand)
        schema = either(schema, key_schema(maker, key_find(key->keys, NULL, key->shorthand)));
    if (key->list) {
        json_t *list = json_pack("{sssO}", "type", "array", "items", schema);
        schema = either(list, schema);
    }
    if (key->presets) schema = either(schema, words_schema(maker, key->presets));
    put(maker, schema, "description",
        key->fallback ? json_sprintf("%s Default: %s", key->help, key->fallback)
                      : json_string(key->help));
    return schema;
}

carom_status scene_write_schema(FILE *stream, carom_error *error)
{
    schema_maker maker = {false};
    json_t *schema = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#",
                               "title", "Carom scene");
    maker.failed |= json_object_update_new(schema, map_schema(&maker, scene_root_keys)) != 0;
    char *text = maker.failed ? NULL : json_dumps(schema, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
    json_decref(schema);
    if (!text) return error_no_memory(error);
    fprintf(stream, "%s\n", text);
    free(text);
    return CAROM_OK;
}
