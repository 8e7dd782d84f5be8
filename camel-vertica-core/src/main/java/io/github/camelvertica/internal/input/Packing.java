package io.github.camelvertica.internal.input;

import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the items of a {@link Spool} and reads them back. Java's serialization takes several times as long as a load
 * of the same documents, so the values that documents are usually made of, and our own records, are written by hand.
 * The rest is left to it. One instance writes or reads one block.
 */
final class Packing {
    /** {@code writeUTF} takes 65,535 bytes, and up to three for a character. */
    private static final int MAX_SHORT_TEXT = 21_000;

    private static final String OUR_PACKAGES = "io.github.camelvertica.";

    private enum Tag {
        NULL,
        BOOLEAN,
        INTEGER,
        LONG,
        DOUBLE,
        DECIMAL,
        TEXT,
        DATE,
        TIMESTAMP,
        TIMESTAMP_TZ,
        ARRAY,
        ROW,
        MAP,
        RECORD,
        OTHER
    }

    private static final List<Tag> TAGS = List.of(Tag.values());

    private record Layout(List<Field> fields, Constructor<?> constructor) {}

    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            try {
                List<Field> fields = new ArrayList<>();
                for (RecordComponent component : type.getRecordComponents()) {
                    fields.add(type.getDeclaredField(component.getName()));
                }
                Constructor<?> constructor = type.getDeclaredConstructor(
                        fields.stream().map(Field::getType).toArray(Class<?>[]::new));
                fields.forEach(field -> field.setAccessible(true));
                constructor.setAccessible(true);
                return new Layout(fields, constructor);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    /** Names, columns and classes repeat, so each is written once and then referred to by its number. */
    private final Map<@Nullable Object, Integer> numbers = new HashMap<>();

    private final List<@Nullable Object> numbered = new ArrayList<>();

    void write(@Nullable Object item, ObjectOutputStream out) throws IOException, ReflectiveOperationException {
        if (item == null) {
            tagged(Tag.NULL, out);
        } else if (item instanceof String text && text.length() <= MAX_SHORT_TEXT) {
            tagged(Tag.TEXT, out).writeUTF(text);
        } else if (item instanceof Long number) {
            tagged(Tag.LONG, out).writeLong(number);
        } else if (item instanceof Integer number) {
            tagged(Tag.INTEGER, out).writeInt(number);
        } else if (item instanceof Boolean flag) {
            tagged(Tag.BOOLEAN, out).writeBoolean(flag);
        } else if (item instanceof Double number) {
            tagged(Tag.DOUBLE, out).writeDouble(number);
        } else if (item instanceof BigDecimal number && number.precision() <= 18) {
            tagged(Tag.DECIMAL, out).writeLong(number.unscaledValue().longValue());
            out.writeInt(number.scale());
        } else if (item instanceof LocalDate date) {
            tagged(Tag.DATE, out).writeLong(date.toEpochDay());
        } else if (item instanceof LocalDateTime timestamp) {
            writeTimestamp(timestamp, tagged(Tag.TIMESTAMP, out));
        } else if (item instanceof OffsetDateTime timestamp) {
            writeTimestamp(timestamp.toLocalDateTime(), tagged(Tag.TIMESTAMP_TZ, out));
            out.writeInt(timestamp.getOffset().getTotalSeconds());
        } else {
            writeComposite(item, out);
        }
    }

    private void writeComposite(Object item, ObjectOutputStream out) throws IOException, ReflectiveOperationException {
        if (item instanceof Object[] items) {
            writeRepeated(items.getClass().getComponentType(), tagged(Tag.ARRAY, out));
            out.writeInt(items.length);
            for (Object element : items) {
                write(element, out);
            }
        } else if (item instanceof Row row && row.isAsRead()) {
            writeRepeated(row.columns(), tagged(Tag.ROW, out));
            for (int i = 0; i < row.size(); i++) {
                write(row.valueAt(i), out);
            }
        } else if (item instanceof LinkedHashMap<?, ?> map) {
            tagged(Tag.MAP, out).writeInt(map.size());
            for (Map.Entry<?, ?> field : map.entrySet()) {
                writeRepeated(field.getKey(), out);
                write(field.getValue(), out);
            }
        } else if (item instanceof Record && item.getClass().getName().startsWith(OUR_PACKAGES)) {
            writeRepeated(item.getClass(), tagged(Tag.RECORD, out));
            for (Field field : LAYOUTS.get(item.getClass()).fields()) {
                write(field.get(item), out);
            }
        } else {
            tagged(Tag.OTHER, out).writeObject(item);
        }
    }

    @Nullable
    Object read(ObjectInputStream in) throws IOException, ReflectiveOperationException {
        return switch (TAGS.get(in.readByte())) {
            case NULL -> null;
            case BOOLEAN -> in.readBoolean();
            case INTEGER -> in.readInt();
            case LONG -> in.readLong();
            case DOUBLE -> in.readDouble();
            case DECIMAL -> BigDecimal.valueOf(in.readLong(), in.readInt());
            case TEXT -> in.readUTF();
            case DATE -> LocalDate.ofEpochDay(in.readLong());
            case TIMESTAMP -> readTimestamp(in);
            case TIMESTAMP_TZ -> readTimestamp(in).atOffset(ZoneOffset.ofTotalSeconds(in.readInt()));
            case ARRAY ->
                fill((Object[]) java.lang.reflect.Array.newInstance((Class<?>) readRepeated(in), in.readInt()), in);
            case ROW -> {
                Columns columns = (Columns) Objects.requireNonNull(readRepeated(in));
                yield new Row(columns, fill(new Object[columns.size()], in));
            }
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (int left = in.readInt(); left > 0; left--) {
                    map.put(readRepeated(in), read(in));
                }
                yield map;
            }
            case RECORD -> {
                Layout layout = LAYOUTS.get((Class<?>) readRepeated(in));
                yield layout.constructor()
                        .newInstance(fill(new Object[layout.fields().size()], in));
            }
            case OTHER -> in.readObject();
        };
    }

    private @Nullable Object[] fill(@Nullable Object[] items, ObjectInputStream in)
            throws IOException, ReflectiveOperationException {
        for (int i = 0; i < items.length; i++) {
            items[i] = read(in);
        }
        return items;
    }

    @SuppressWarnings("EnumOrdinal") // Only the process that wrote a spool reads it.
    private static ObjectOutputStream tagged(Tag tag, ObjectOutputStream out) throws IOException {
        out.writeByte(tag.ordinal());
        return out;
    }

    private static void writeTimestamp(LocalDateTime timestamp, ObjectOutputStream out) throws IOException {
        out.writeLong(timestamp.toLocalDate().toEpochDay());
        out.writeLong(timestamp.toLocalTime().toNanoOfDay());
    }

    private static LocalDateTime readTimestamp(ObjectInputStream in) throws IOException {
        return LocalDate.ofEpochDay(in.readLong()).atTime(LocalTime.ofNanoOfDay(in.readLong()));
    }

    private void writeRepeated(@Nullable Object value, ObjectOutputStream out) throws IOException {
        Integer known = numbers.get(value);
        out.writeInt(known == null ? numbers.size() : known);
        if (known == null) {
            numbers.put(value, numbers.size());
            out.writeObject(value);
        }
    }

    private @Nullable Object readRepeated(ObjectInputStream in) throws IOException, ClassNotFoundException {
        int number = in.readInt();
        if (number == numbered.size()) {
            numbered.add(in.readObject());
        }
        return numbered.get(number);
    }
}
