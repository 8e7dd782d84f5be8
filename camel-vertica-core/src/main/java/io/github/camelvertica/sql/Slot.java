package io.github.camelvertica.sql;

/** One place in a statement where a placeholder stands. */
public record Slot(Placeholder placeholder, Role role) {
    /** What the SQL around a placeholder says about its value. */
    public enum Role {
        VALUE,
        /** A whole item of {@code IN (...)}, so a list expands. */
        LIST_ITEM,
        /** Next to an arithmetic operator, so text that spells a number is one, even if the database names no type. */
        OPERAND,
        /** Before {@code IS NULL}, where no database can infer a type. Only whether it is null is sent. */
        NULL_TEST
    }
}
