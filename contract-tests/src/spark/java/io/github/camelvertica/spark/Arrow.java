package io.github.camelvertica.spark;

import io.github.camelvertica.testkit.databricks.Warehouse.ArrowRows;
import io.github.camelvertica.testkit.databricks.Warehouse.Column;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.arrow.ArrowWriter;
import org.apache.spark.sql.util.ArrowUtils;

/** Results in the format that the driver asks for, written by Spark's own Arrow writer. */
final class Arrow {

    private Arrow() {}

    static ArrowRows of(Dataset<Row> query) throws IOException {
        InternalRow[] rows = query.queryExecution().executedPlan().executeCollect();
        String zone = query.sparkSession().sessionState().conf().sessionLocalTimeZone();
        Schema schema = ArrowUtils.toArrowSchema(query.schema(), zone, false, false);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (VectorSchemaRoot batch = VectorSchemaRoot.create(schema, ArrowUtils.rootAllocator());
                ArrowStreamWriter stream = new ArrowStreamWriter(batch, null, bytes)) {
            stream.start();
            if (rows.length > 0) {
                ArrowWriter vectors = ArrowWriter.create(batch);
                Stream.of(rows).forEach(vectors::write);
                vectors.finish();
                stream.writeBatch();
            }
        }
        List<Column> columns = Stream.of(query.schema().fields())
                .map(field -> new Column(field.name(), field.dataType().sql()))
                .toList();
        return new ArrowRows(columns, rows.length, bytes.toByteArray());
    }
}
