package dev.tsubu.cli.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tsubu.cli.console.Exit;
import dev.tsubu.cli.console.Failure;
import dev.tsubu.internal.codec.RowLimits;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one JSON value after another, as lines or as the elements of one array. */
public final class JsonReader {
    // A row has 16 MiB and 64 levels. Hex doubles the first, and $map triples the second.
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // Python writes NaN bare, and an edit by hand leaves a last comma.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(2 * RowLimits.MAX_BYTES)
                    .maxNameLength(2 * RowLimits.MAX_BYTES)
                    .maxNumberLength(RowLimits.MAX_NUMBER_CHARS)
                    .maxNestingDepth(4 * RowLimits.MAX_DEPTH)
                    .build())
            .build();

    private final JsonParser parser;
    private long line = 1;
    private long leastBytes;

    public JsonReader(InputStream in) throws IOException {
        parser = FACTORY.createParser(in);
    }

    /** Parses text that is exactly one value. */
    public static Json parse(String text) {
        try {
            JsonReader reader = new JsonReader(new ByteArrayInputStream(text.getBytes(UTF_8)));
            Json value = reader.value(reader.parser.nextToken());
            if (reader.parser.nextToken() != null) {
                throw new BadValue("text follows the JSON value");
            }
            return value;
        } catch (IOException e) {
            throw new BadValue("it is not JSON");
        }
    }

    /** Returns the line on which the last value started. */
    public long line() {
        return line;
    }

    /**
     * Returns the next value, or null at the end.
     *
     * @throws Failure if the text is not JSON, after which nothing more can be read
     */
    public @Nullable Json next() throws IOException {
        boolean started = false;
        try {
            JsonToken token = parser.nextToken();
            while (token == JsonToken.END_ARRAY
                    || (token == JsonToken.START_ARRAY
                            && parser.getParsingContext().getNestingDepth() == 1)) {
                token = parser.nextToken();
            }
            if (token == null) {
                return null;
            }
            started = true;
            line = parser.currentTokenLocation().getLineNr();
            leastBytes = 0;
            return value(token);
        } catch (JsonProcessingException e) {
            throw malformed(
                    e instanceof JsonEOFException ? "the file ends inside a row" : reasonOf(e),
                    e.getLocation(),
                    started);
        } catch (CharConversionException e) {
            throw malformed("the file is not UTF-8 text", null, started);
        } catch (BadValue e) {
            throw malformed(String.valueOf(e.getMessage()), null, started);
        }
    }

    private Json value(JsonToken token) throws IOException {
        leastBytes += 1 + (token == JsonToken.VALUE_STRING ? parser.getTextLength() / 4 : 0);
        if (leastBytes > 4L * RowLimits.MAX_BYTES) {
            throw new BadValue("the row is over the limit of 16 MiB");
        }
        if (token == JsonToken.START_OBJECT) {
            Map<String, Json> members = new LinkedHashMap<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String name = parser.currentName();
                members.put(name, value(parser.nextToken()));
            }
            return new Json.Obj(members);
        }
        if (token == JsonToken.START_ARRAY) {
            List<Json> elements = new ArrayList<>();
            for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                elements.add(value(next));
            }
            return new Json.Array(elements);
        }
        String text = parser.getText();
        return token == JsonToken.VALUE_STRING
                ? new Json.Text(text)
                : token.isNumeric() ? new Json.Num(text) : new Json.Literal(text);
    }

    private Failure malformed(String reason, @Nullable JsonLocation place, boolean started) {
        JsonLocation at = place == null ? parser.currentLocation() : place;
        String row = started && at.getLineNr() != line ? " (in the row that starts on line " + line + ")" : "";
        return new Failure(
                Exit.REFUSED, "line " + at.getLineNr() + ", position " + at.getColumnNr() + row + ": " + reason);
    }

    /** Returns Jackson's message without its advice to programmers. */
    private static String reasonOf(JsonProcessingException e) {
        return e.getOriginalMessage()
                .replaceAll(", from `[^`]*`|: enable `.*| \\(not recognized as one since.*| \\([^(]*\\[Source:.*", "")
                .replaceAll("^Invalid UTF-8.*", "the file is not UTF-8 text; save it as UTF-8");
    }
}
