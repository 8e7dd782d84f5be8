package io.github.camelvertica.internal.output;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.jdbc.StatementException;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes a bean or record of each result, by Jackson. A field goes to the property whose name differs only in spelling. */
final class BeanReader {
    /** The property of each field, or null for a field that has none. */
    private record Names(List<String> fields, List<@Nullable String> properties) {}

    private final Class<?> type;
    // Its own, since a mapper holds on to each class that it has read.
    private final ObjectMapper mapper = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .addModule(ExactValues.module())
            .build();
    private final ObjectReader reader;
    private final List<BeanPropertyDefinition> properties;

    /** The last one used. A race only builds it twice. */
    private volatile @Nullable Names names;

    BeanReader(Class<?> type) {
        this.type = type;
        reader = mapper.readerFor(type);
        try {
            properties =
                    mapper.getDeserializationConfig().introspect(mapper.constructType(type)).findProperties().stream()
                            .filter(BeanPropertyDefinition::couldDeserialize)
                            .toList();
        } catch (IllegalArgumentException e) {
            throw unusable(e);
        }
    }

    Object read(Row row) {
        Names known = names;
        List<String> fields = row.size() == row.columns().size() ? row.columns().names() : List.copyOf(row.keySet());
        if (known == null || !known.fields().equals(fields)) {
            known = match(fields, row.columns());
            names = known;
        }
        Map<String, @Nullable Object> renamed = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            String property = known.properties().get(i);
            if (property != null) {
                renamed.put(property, row.get(fields.get(i)));
            }
        }
        return requireNonNull(convert(renamed, ""));
    }

    @Nullable
    Object readValue(@Nullable Object value, String column) {
        return value == null
                ? null
                : value instanceof Map<?, ?> fields ? read(Row.copyOf(fields)) : convert(value, column);
    }

    private Names match(List<String> fields, Columns columns) {
        List<@Nullable String> matched = new ArrayList<>(fields);
        boolean any = false;
        for (BeanPropertyDefinition property : properties) {
            String name = property.getName();
            // After a flat merge, the row's value wins over the input's.
            Comparator<String> preferred = Comparator.<String, Boolean>comparing(field -> columns.indexOf(field) >= 0
                            && !columns.types().get(columns.indexOf(field)).equals(SqlType.ANY))
                    .thenComparing(name::equals);
            List<String> found = fields.stream()
                    .filter(field -> FieldNames.loose(field).equals(FieldNames.loose(name)))
                    .filter(field -> field.equals(name)
                            || properties.stream()
                                    .noneMatch(other -> other.getName().equals(field)))
                    .sorted(preferred.reversed())
                    .toList();
            if (found.size() > 1 && preferred.compare(found.get(0), found.get(1)) == 0) {
                throw mismatch("Both " + found.get(0) + " and " + found.get(1) + " could be the property " + name);
            } else if (found.isEmpty() && property.hasConstructorParameter() && !hasAliasIn(property, fields)) {
                throw mismatch("None of the fields " + fields + " is the property " + name);
            }
            found.forEach(field -> matched.set(fields.indexOf(field), field.equals(found.get(0)) ? name : null));
            any |= !found.isEmpty() || hasAliasIn(property, fields);
        }
        if (!any && !properties.isEmpty()) {
            throw mismatch("None of the fields " + fields + " is a property");
        }
        return new Names(fields, matched);
    }

    private boolean hasAliasIn(BeanPropertyDefinition property, List<String> fields) {
        List<PropertyName> aliases = mapper.getDeserializationConfig()
                .getAnnotationIntrospector()
                .findPropertyAliases(property.getPrimaryMember());
        return aliases != null && aliases.stream().anyMatch(alias -> fields.contains(alias.getSimpleName()));
    }

    private StatementException mismatch(String problem) {
        return new StatementException(
                problem + " of " + type.getName() + ".", "Give the columns the names of the properties, with AS.");
    }

    private @Nullable Object convert(Object value, String column) {
        try (TokenBuffer tokens = new TokenBuffer(mapper, false)) {
            write(value, tokens);
            try (JsonParser parser = tokens.asParser()) {
                return reader.readValue(parser);
            }
        } catch (InvalidDefinitionException e) {
            throw unusable(e);
        } catch (ValueInstantiationException e) {
            throw new DocumentException(
                    "The constructor of " + e.getType().getRawClass().getName() + " refused a row.",
                    "See the cause.",
                    requireNonNull(e.getCause()));
        } catch (IOException e) {
            // Jackson's message quotes the value, so it is not kept.
            String path = e instanceof JsonMappingException at && !at.getPath().isEmpty()
                    ? at.getPath().stream()
                            .map(step -> step.getFieldName() == null ? "[]" : "." + step.getFieldName())
                            .collect(joining())
                            .substring(1)
                    : column;
            String target = e instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null
                    ? "the type " + mismatch.getTargetType().getSimpleName() + " in "
                    : "";
            throw new DocumentException(
                    "The value of " + path + " does not fit " + target + type.getName() + ".",
                    "Give the property a type that holds it. NULL needs a wrapper type, and a JSON column needs parseJson=true or a String.");
        }
    }

    /** Dates, times and UUIDs go through as the objects that they are. */
    private static void write(@Nullable Object value, TokenBuffer tokens) throws IOException {
        if (value instanceof Integer number) {
            tokens.writeNumber(number);
        } else if (value instanceof Long number) {
            tokens.writeNumber(number);
        } else if (value instanceof BigDecimal number) {
            tokens.writeNumber(number);
        } else if (value instanceof String text) {
            tokens.writeString(text);
        } else if (value instanceof Temporal || value instanceof TemporalAmount || value instanceof UUID) {
            tokens.writeEmbeddedObject(value);
        } else if (!Json.writeNested(value, tokens, (name, member) -> write(member, tokens))) {
            tokens.writeObject(value);
        }
    }

    private IllegalArgumentException unusable(Exception cause) {
        return new IllegalArgumentException(
                "Jackson cannot make a " + type.getName()
                        + " for outputClass. Give a record, or a class with setters and a constructor that takes nothing.",
                cause);
    }
}
