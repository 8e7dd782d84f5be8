apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: vertica-source
  labels:
    camel.apache.org/kamelet.type: source
  annotations:
    camel.apache.org/provider: Camel Vertica
    camel.apache.org/kamelet.group: Vertica
    camel.apache.org/kamelet.icon: data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAyNCAyNCIgZmlsbD0ibm9uZSIgc3Ryb2tlPSIjMjQ2IiBzdHJva2Utd2lkdGg9IjIiPjxlbGxpcHNlIGN4PSIxMiIgY3k9IjUiIHJ4PSI4IiByeT0iMyIvPjxwYXRoIGQ9Ik00IDV2MTRjMCA0IDE2IDQgMTYgMFY1Ii8+PC9zdmc+
spec:
  definition:
    title: Vertica Source
    description: Polls a table, and gives each row that is new or changed as JSON.
    type: object
    required: [url, table, checkpoint]
    properties:
      url:
        title: URL
        description: "The database, as vertica://user@host:5433/db, or with redshift://, databricks://, postgresql://, duckdb:// or jdbc:."
        type: string
        example: vertica://dbadmin@warehouse:5433/sales
      username:
        title: User name
        description: The user, if the URL has none.
        type: string
      password:
        title: Password
        description: The user's password, or Databricks' token.
        type: string
        format: password
        x-descriptors: ["urn:camel:group:credentials"]
      table:
        title: Table
        description: The table, as table or schema.table.
        type: string
      outputFields:
        title: Columns
        description: A select list. By default, every column.
        type: string
      where:
        title: Condition
        description: SQL, without the keyword.
        type: string
      orderBy:
        title: Order
        description: SQL, without the keywords.
        type: string
      delay:
        title: Delay
        description: Milliseconds between polls.
        type: integer
        default: 60000
      chunkSize:
        title: Rows in a message
        description: Gives JSON arrays of this many rows, which a sink loads much faster than single ones.
        type: integer
      checkpoint:
        title: Checkpoint
        description: The name under which the position is kept, in the same database.
        type: string
      incrementalKey:
        title: Incremental key
        description: The column to follow. By default, the database's commits.
        type: string
      lag:
        title: Lag
        description: How long a key must have been visible before it is read, such as 5m.
        type: string
      startFrom:
        title: Start from
        description: Where a new checkpoint starts.
        type: string
        enum: [beginning, now]
  dependencies:
    - mvn:io.github.camelvertica:camel-vertica-kamelets:${project.version}
    - mvn:com.vertica.jdbc:vertica-jdbc:${vertica.version}
    - camel:jackson
  template:
    beans:
      - name: account
        type: "#class:io.github.camelvertica.account.Account"
        destroyMethod: close
        properties:
          url: "{{url}}"
          username: "{{?username}}"
          password: "{{?password}}"
      - name: outputFieldsSql
        type: "#class:io.github.camelvertica.kamelets.Sql"
        properties:
          text: "{{?outputFields}}"
      - name: whereSql
        type: "#class:io.github.camelvertica.kamelets.Sql"
        properties:
          text: "{{?where}}"
      - name: orderBySql
        type: "#class:io.github.camelvertica.kamelets.Sql"
        properties:
          text: "{{?orderBy}}"
    from:
      uri: vertica-select:{{table}}
      parameters:
        dataSource: "#bean:{{account}}"
        checkpointStore: "#bean:{{account}}"
        delay: "{{delay}}"
        outputFields: "#bean:{{outputFieldsSql}}"
        where: "#bean:{{whereSql}}"
        orderBy: "#bean:{{orderBySql}}"
        chunkSize: "{{?chunkSize}}"
        checkpoint: "{{?checkpoint}}"
        incrementalKey: "{{?incrementalKey}}"
        lag: "{{?lag}}"
        startFrom: "{{?startFrom}}"
      steps:
        - split:
            simple: ${body}
            streaming: true
            stopOnException: true
            steps:
              - marshal:
                  json: {}
              - to: kamelet:sink
