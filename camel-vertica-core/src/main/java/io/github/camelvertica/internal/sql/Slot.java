package io.github.camelvertica.internal.sql;

/** One place in a statement where a placeholder stands. */
public record Slot(Placeholder placeholder, Role role) {
    /** What the SQL around a placeholder says about its value. */
    public enum Role {
        VALUE,
        /** A whole item of a row after {@code VALUES}, which has its column's type. */
        ROW_ITEM,
        /** A whole item of {@code IN (...)}, so a list expands. */
        LIST_ITEM,
        /** Next to an arithmetic operator or in a function like ABS, so it is a number of its own type. */
        OPERAND,
        /** Before {@code IS NULL}, where no database can infer a type. Only whether it is null is sent. */
        NULL_TEST
    }
}
