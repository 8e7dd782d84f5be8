package io.github.camelvertica.internal.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.StringWriter;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Values to and from JSON: exact decimals, dates as ISO text, and beans as maps. */
public final class Json {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(StreamReadFeature.INCLUDE_SOURCE_IN_LOCATION)
            .build();
    private static final ObjectReader VALUES = MAPPER.readerFor(Object.class);

    /** Writes one member of a map or one item of a list. */
    @FunctionalInterface
    public interface MemberWriter {
        /** @param name empty for an item of a list */
        void write(String name, @Nullable Object member) throws IOException;
    }

    private Json() {}

    public static JsonFactory factory() {
        return MAPPER.getFactory();
    }

    /** The value at the parser's current token, as maps, lists and scalars. */
    public static @Nullable Object read(JsonParser parser) throws IOException {
        return VALUES.readValue(parser);
    }

    /**
     * A bean, record or {@code JsonNode} as maps, lists and scalars, with its dates left as they are. Any other value is
     * returned unchanged.
     */
    public static @Nullable Object plain(@Nullable Object value) {
        // The common classes first, since looking for a bean is slow.
        if (value == null || value instanceof String || value instanceof Number) {
            return value;
        } else if (value instanceof Optional<?> optional) {
            return plain(optional.orElse(null));
        }
        return Beans.isBean(value) ? Beans.open(value) : value;
    }

    /** Whether the text is one whole JSON value. */
    static boolean isValid(String text) {
        try (JsonParser parser = factory().createParser(text)) {
            parser.disable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
        } catch (StreamConstraintsException e) {
            throw new ConversionException("is JSON that is nested too deeply, or has too long a number or name");
        } catch (IOException e) {
            return false;
        }
    }

    static boolean startsContainer(String text) {
        String bare = Padding.strip(text);
        return bare.startsWith("{") || bare.startsWith("[");
    }

    /** The map or list that the text spells; null if it is anything but a whole JSON object or array. */
    static @Nullable Object readContainer(String text) {
        try (JsonParser parser = factory().createParser(text)) {
            Object value = startsContainer(text) ? read(parser) : null;
            return parser.nextToken() == null ? value : null;
        } catch (IOException e) {
            return null;
        } catch (NumberFormatException quotesTheNumber) {
            throw new ConversionException("has a number whose exponent is out of range");
        }
    }

    public static String write(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = factory().createGenerator(text)) {
            write(value, json, MAPPER.getSerializerProviderInstance(), true);
        } catch (StreamConstraintsException e) {
            throw Nesting.deeperThan(Nesting.MAX_LEVELS);
        } catch (IOException e) {
            throw new ConversionException("cannot be written as JSON");
        }
        return text.toString();
    }

    /** Writes with any mapper, also one that has no module for {@code java.time}. */
    static void write(@Nullable Object value, JsonGenerator json, SerializerProvider provider) throws IOException {
        write(value, json, provider, false);
    }

    private static void write(
            @Nullable Object given, JsonGenerator json, SerializerProvider provider, boolean openBeans)
            throws IOException {
        Object value = openBeans ? plain(given) : given;
        if (value instanceof RawJson raw) {
            json.writeRawValue(raw.text());
        } else if (value instanceof Temporal || value instanceof TemporalAmount || value instanceof Date) {
            json.writeString(Temporals.toIsoText(value));
        } else if (!writeNested(value, json, (name, member) -> write(member, json, provider, openBeans))) {
            provider.defaultSerializeValue(value, json);
        }
    }

    /** Writes a map or a collection. False, with nothing written, for any other value. */
    public static boolean writeNested(@Nullable Object value, JsonGenerator json, MemberWriter members)
            throws IOException {
        if (value instanceof Map<?, ?> map) {
            json.writeStartObject(map);
            for (Map.Entry<?, ?> field : map.entrySet()) {
                String name = String.valueOf(field.getKey());
                json.writeFieldName(name);
                members.write(name, field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray(items);
            for (Object item : items) {
                members.write("", item);
            }
            json.writeEndArray();
        } else {
            return false;
        }
        return true;
    }
}
