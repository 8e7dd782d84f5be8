package io.github.camelvertica.contract;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A table in memory, to which a merge's documents are applied one at a time. Its columns are {@code id}, {@code rev},
 * {@code a}, {@code b} with the default 7, and {@code c}, which may be NOT NULL. A check may refuse a negative {@code a},
 * and it may be unique.
 */
final class MergeOracle {
    static final String TABLE = "(id INT %s, rev INT, a INT %s, b INT DEFAULT 7, c INT %s)";

    private final boolean versioned;
    private final boolean needsC;
    private final boolean checksA;
    private boolean uniqueA;
    private Map<Object, Map<String, Object>> rows = new TreeMap<>();

    MergeOracle(boolean versioned, boolean needsC, boolean checksA) {
        this.versioned = versioned;
        this.needsC = needsC;
        this.checksA = checksA;
    }

    MergeOracle withUniqueA() {
        uniqueA = true;
        return this;
    }

    /** A random document: a delete, or a write of some fields, with a version that is now and then null. */
    static Map<String, Object> document(Random random, int id, boolean deletes) {
        Map<String, Object> document = new LinkedHashMap<>();
        document.put("id", id);
        document.put("rev", random.nextInt(12) == 0 ? null : random.nextInt(6));
        if (deletes && random.nextInt(4) == 0) {
            document.put("op", "d");
            return document;
        }
        for (String field : List.of("a", "b", "c")) {
            if (random.nextInt(3) > 0) {
                document.put(field, !field.equals("c") && random.nextInt(6) == 0 ? null : random.nextInt(1_000));
            }
        }
        return document;
    }

    /** False if the document is refused, and has changed nothing. */
    boolean apply(Map<String, Object> document) {
        Map<String, Object> stored = rows.get(document.get("id"));
        if (document.get("a") instanceof String) {
            return false;
        } else if (versioned && stored != null && revOf(document) < revOf(stored)) {
            return true;
        } else if ("d".equals(document.get("op"))) {
            rows.remove(document.get("id"));
            return true;
        }
        Map<String, Object> row = new HashMap<>(stored == null ? Map.of("b", 7) : stored);
        row.putAll(document);
        if ((needsC && row.get("c") == null)
                || (row.get("a") instanceof Integer a
                        && ((checksA && a < 0) || (uniqueA && isTaken(a, row.get("id")))))) {
            return false;
        }
        rows.put(document.get("id"), row);
        return true;
    }

    /** All of the documents, or none if one is refused. */
    boolean applyAll(List<Map<String, Object>> documents) {
        Map<Object, Map<String, Object>> before = new TreeMap<>(rows);
        if (documents.stream().allMatch(this::apply)) {
            return true;
        }
        rows = before;
        return false;
    }

    private boolean isTaken(Integer a, Object id) {
        return rows.values().stream()
                .anyMatch(row -> a.equals(row.get("a")) && !row.get("id").equals(id));
    }

    private static int revOf(Map<String, Object> row) {
        return row.get("rev") instanceof Integer rev ? rev : -1;
    }

    /** As {@code SELECT id, rev, a, b, c ... ORDER BY id} gives them. */
    List<List<Object>> rows() {
        return rows.values().stream()
                .map(row -> Stream.of("id", "rev", "a", "b", "c").map(row::get).toList())
                .toList();
    }
}
