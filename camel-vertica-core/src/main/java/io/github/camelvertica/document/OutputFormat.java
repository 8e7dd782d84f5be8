package io.github.camelvertica.document;

/** The text that a query's rows are written as. */
public enum OutputFormat {
    /** A header line and a line for each row, with commas between the cells. */
    csv,
    /** JSON Lines: one JSON object on each line. */
    jsonl
}
