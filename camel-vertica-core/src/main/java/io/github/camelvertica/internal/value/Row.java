package io.github.camelvertica.internal.value;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import java.io.IOException;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A result document: an ordered, mutable map that costs one array until a field is added or removed. It writes itself
 * as JSON, so a mapper without a {@code java.time} module can marshal its dates.
 */
public final class Row extends AbstractMap<String, @Nullable Object> implements JsonSerializable, Serializable {
    private static final long serialVersionUID = 1L;

    private final Columns columns;
    private final @Nullable Object[] values;
    private @Nullable Map<String, @Nullable Object> reshaped;
    private boolean standIn;

    /** Takes the array over. */
    public Row(Columns columns, @Nullable Object[] values) {
        this.columns = columns;
        this.values = values;
    }

    /**
     * A copy that shares no map, list or byte array with the original.
     *
     * @throws DocumentException if it is nested too deeply, as one that contains itself is
     */
    public static Row copyOf(Map<?, ?> fields) {
        try {
            return (Row) DeepCopy.RESULT.ofFields(fields);
        } catch (ConversionException e) {
            throw Nesting.unusable(e);
        }
    }

    /** As {@link #copyOf}, and quicker, for a row that a database gave and no route has seen. */
    public Row copyAsRead() {
        return columns.areImmutable() && reshaped == null ? new Row(columns, values.clone()) : copyOf(this);
    }

    /** A copy of a query's input that is passed on in place of the rows that it did not find. */
    public static Row standInFor(Map<?, ?> input) {
        Row copy = copyOf(input);
        copy.standIn = true;
        return copy;
    }

    /** Whether its {@link #columns} and their values are all that there is to it. */
    public boolean isAsRead() {
        return reshaped == null && !standIn;
    }

    /** Whether it came from {@link #standInFor}, and so is no row of any table. */
    public boolean isStandIn() {
        return standIn;
    }

    /** The same for one of a document's values. */
    public static @Nullable Object copyValue(@Nullable Object value) {
        try {
            return DeepCopy.RESULT.copy(value, 1);
        } catch (ConversionException e) {
            throw Nesting.unusable(e);
        }
    }

    Row copy(DeepCopy copier, int level) {
        Row copy = new Row(columns, new Object[values.length]);
        copy.standIn = standIn;
        if (reshaped == null) {
            for (int i = 0; i < values.length; i++) {
                copy.values[i] = copier.copy(values[i], level);
            }
        } else {
            copy.reshaped = new LinkedHashMap<>(reshaped);
            copy.reshaped.replaceAll((name, value) -> copier.copy(value, level));
        }
        return copy;
    }

    /** The columns that the row was read with, whatever was added or removed since. */
    public Columns columns() {
        return columns;
    }

    /** The value at a position of {@link #columns}. */
    public @Nullable Object valueAt(int position) {
        return reshaped == null
                ? values[position]
                : reshaped.get(columns.names().get(position));
    }

    @Override
    public int size() {
        return reshaped == null ? values.length : reshaped.size();
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return reshaped == null ? columns.indexOf(name) >= 0 : reshaped.containsKey(name);
    }

    @Override
    public @Nullable Object get(@Nullable Object name) {
        if (reshaped != null) {
            return reshaped.get(name);
        }
        int position = columns.indexOf(name);
        return position < 0 ? null : values[position];
    }

    @Override
    public @Nullable Object put(String name, @Nullable Object value) {
        int position = reshaped == null ? columns.indexOf(name) : -1;
        if (position < 0) {
            return reshaped().put(name, value);
        }
        Object previous = values[position];
        values[position] = value;
        return previous;
    }

    @Override
    public @Nullable Object remove(@Nullable Object name) {
        return containsKey(name) ? reshaped().remove(name) : null;
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super @Nullable Object> action) {
        if (reshaped != null) {
            reshaped.forEach(action);
            return;
        }
        for (int i = 0; i < values.length; i++) {
            action.accept(columns.names().get(i), valueAt(i));
        }
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, @Nullable Object>> iterator() {
                return reshaped == null ? new Entries() : reshaped.entrySet().iterator();
            }

            @Override
            public int size() {
                return Row.this.size();
            }
        };
    }

    @Override
    public void serialize(JsonGenerator json, SerializerProvider provider) throws IOException {
        Json.write(this, json, provider);
    }

    @Override
    public void serializeWithType(JsonGenerator json, SerializerProvider provider, TypeSerializer types)
            throws IOException {
        serialize(json, provider);
    }

    private Map<String, @Nullable Object> reshaped() {
        if (reshaped == null) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            forEach(fields::put);
            reshaped = fields;
        }
        return reshaped;
    }

    private final class Entries implements Iterator<Entry<String, @Nullable Object>> {
        private int next;
        private boolean removable;

        @Override
        public boolean hasNext() {
            return next < values.length;
        }

        @Override
        public Entry<String, @Nullable Object> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            removable = true;
            return new Field(columns.names().get(next), valueAt(next++));
        }

        @Override
        public void remove() {
            if (!removable) {
                throw new IllegalStateException();
            }
            removable = false;
            Row.this.remove(columns.names().get(next - 1));
        }
    }

    private final class Field extends SimpleEntry<String, @Nullable Object> {
        private static final long serialVersionUID = 1L;

        Field(String name, @Nullable Object value) {
            super(name, value);
        }

        @Override
        public @Nullable Object setValue(@Nullable Object value) {
            put(getKey(), value);
            return super.setValue(value);
        }
    }
}
