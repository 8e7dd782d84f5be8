package io.github.camelvertica.internal.value;

import java.io.Serializable;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of a struct or a map. A converted value of either is a {@code Map} of converted keys and values. */
public sealed interface Structure extends Serializable {

    SqlType keyType();

    /** {@link SqlType#ANY} if there is no such member. */
    SqlType typeOf(Object key);

    /** @throws ConversionException if a key or a value is not of its type's family */
    Map<Object, @Nullable Object> convert(Map<?, ?> given);

    /** Named fields, each with a type of its own. An absent one is null. */
    record Struct(Columns fields) implements Structure {
        private static final SqlType NAME = SqlType.of(Kind.TEXT, "");

        @Override
        public SqlType keyType() {
            return NAME;
        }

        @Override
        public SqlType typeOf(Object key) {
            int position = fields.indexOf(key);
            return position < 0 ? SqlType.ANY : fields.types().get(position);
        }

        @Override
        public Map<Object, @Nullable Object> convert(Map<?, ?> given) {
            Map<Object, @Nullable Object> converted = new LinkedHashMap<>();
            fields.names().forEach(name -> converted.put(name, null));
            BitSet seen = new BitSet();
            given.forEach((key, value) -> {
                int position = positionOf(String.valueOf(key));
                String name = fields.names().get(position);
                if (seen.get(position)) {
                    throw new ConversionException("has the field " + name + " twice");
                }
                seen.set(position);
                try {
                    converted.put(name, Conversions.convert(fields.types().get(position), Json.plain(value)));
                } catch (ConversionException e) {
                    throw e.inside("a field " + name);
                }
            });
            return converted;
        }

        private int positionOf(String name) {
            int position = fields.indexIgnoringCase(name);
            if (position < 0) {
                throw new ConversionException("has a field other than " + String.join(", ", fields.names()));
            }
            return position;
        }
    }

    /** Any number of keys of one type, with values of another. */
    record MapOf(SqlType keyType, SqlType valueType) implements Structure {

        @Override
        public SqlType typeOf(Object key) {
            return valueType;
        }

        @Override
        public Map<Object, @Nullable Object> convert(Map<?, ?> given) {
            Map<Object, @Nullable Object> converted = new LinkedHashMap<>();
            try {
                given.forEach((key, value) -> converted.put(
                        Conversions.convert(keyType, key), Conversions.convert(valueType, Json.plain(value))));
            } catch (ConversionException e) {
                throw e.inside("an entry");
            }
            if (converted.containsKey(null) || converted.size() < given.size()) {
                throw new ConversionException("has a key that is null, or equal to another");
            }
            return converted;
        }
    }
}
