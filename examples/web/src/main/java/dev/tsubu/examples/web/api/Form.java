package dev.tsubu.examples.web.api;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The fields that a request wraps in one name, as in {@code {"article": {"title": "Tea"}}}. */
public final class Form {
    private final ObjectNode fields;

    public Form(JsonNode request, String name) {
        if (!(request.path(name) instanceof ObjectNode object)) {
            throw ApiException.invalid(name, "is missing");
        }
        this.fields = object;
    }

    public boolean has(String field) {
        return fields.has(field);
    }

    /** Returns the fields as a record, whose constructor checks them. */
    public <T extends Record> T as(Class<T> type) {
        return read(fields, type);
    }

    /** The same, but a field that the request leaves out comes from {@code base}. One that it sets to null does not. */
    public <T extends Record> T over(Object base, Class<T> type) {
        ObjectNode merged = JsonMapper.shared().valueToTree(base);
        return read(merged.setAll(fields), type);
    }

    private static <T> T read(JsonNode fields, Class<T> type) {
        try {
            return JsonMapper.shared().treeToValue(fields, type);
        } catch (JacksonException e) {
            throw e.getCause() instanceof ApiException refused
                    ? refused
                    : ApiException.invalid(e.getPath().get(0).getPropertyName(), "has the wrong type");
        }
    }
}
