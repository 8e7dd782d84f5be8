package io.github.camelvertica.internal.value;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads beans, records and {@code JsonNode}s as maps, lists and scalars. */
final class Beans {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new SimpleModule()
                    .addSerializer(Temporal.class, new Untouched())
                    .addSerializer(TemporalAmount.class, new Untouched())
                    .addSerializer(Date.class, new Untouched())
                    .addSerializer(UUID.class, new Untouched())
                    .addSerializer(Optional.class, new Unwrapped()))
            .build();

    private Beans() {}

    static boolean isBean(Object value) {
        Class<?> type = value.getClass();
        boolean ofTheJdk =
                type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
        return !ofTheJdk
                && !type.isArray()
                && !(value instanceof Map
                        || value instanceof Collection
                        || value instanceof CharSequence
                        || value instanceof Number
                        || value instanceof Date
                        || value instanceof Enum
                        || value instanceof Interval);
    }

    /** Jackson's conversion has no limit on nesting. It catches the overflow for a bean, but not for a node. */
    static @Nullable Object open(Object bean) {
        try {
            return MAPPER.convertValue(bean, Object.class);
        } catch (StackOverflowError e) {
            throw Nesting.deeperThan(Nesting.MAX_LEVELS);
        } catch (IllegalArgumentException e) {
            throw isCycle(e)
                    ? Nesting.deeperThan(Nesting.MAX_LEVELS)
                    : new ConversionException(
                            "is a " + bean.getClass().getName() + ", which cannot be read as a bean with getters");
        }
    }

    private static boolean isCycle(IllegalArgumentException e) {
        String message = String.valueOf(e.getMessage());
        return message.startsWith("Infinite recursion") || message.startsWith("Direct self-reference");
    }

    /** Passes a value through Jackson's conversion as the object that it is. */
    private static final class Untouched extends JsonSerializer<Object> {
        @Override
        public void serialize(Object value, JsonGenerator json, SerializerProvider provider) throws IOException {
            json.writeEmbeddedObject(value);
        }
    }

    private static final class Unwrapped extends JsonSerializer<Object> {
        @Override
        public void serialize(Object value, JsonGenerator json, SerializerProvider provider) throws IOException {
            provider.defaultSerializeValue(((Optional<?>) value).orElse(null), json);
        }
    }
}
