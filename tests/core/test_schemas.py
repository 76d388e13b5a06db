from skidpad.core.schemas import compile_schema, follow_ref, map_subschemas

PET = {"properties": {"name": {"type": "string"}}, "required": ["name"]}
ORDER = {
    "properties": {
        "pets": {"type": "array", "items": {"$ref": "#/$defs/a%20pet"}},
        "size": {"title": "own", "anyOf": [{"enum": ["S"], "title": "inner"}, {"enum": ["L"]}]},
        "next": {"$ref": "#"},
    },
    "$defs": {"a pet": PET},
}


def test_a_reference_may_have_indexes_and_escapes_but_not_a_host():
    assert follow_ref(ORDER, "#/properties/size/anyOf/1") == {"enum": ["L"]}
    assert follow_ref(ORDER, "#/$defs/a%20pet") is PET
    assert follow_ref(ORDER, "https://example.com/pet.json#/$defs/a%20pet") is None


def test_fields_are_read_through_references_and_combinators():
    schema = compile_schema(ORDER)
    size = schema.properties["size"]
    assert (schema.listed(size, "enum"), schema.merged(size)["title"]) == (["S", "L"], "own")
    assert list(schema.properties_with("pets")) == ["pets", "size", "next", "name"]
    assert schema.types(schema.properties["next"]) == {"object"}


def test_only_schemas_are_converted():
    node = {"properties": {"items": 1}, "items": 2, "oneOf": [3], "default": {"items": 4}, "enum": [5]}
    converted = {"properties": {"items": "1"}, "items": "2", "oneOf": ["3"]}
    assert map_subschemas(node, str) == node | converted
    assert map_subschemas(node, str, ["items"]) == node | {"items": "2"}
