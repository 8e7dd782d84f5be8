apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: vertica-sink
  labels:
    camel.apache.org/kamelet.type: sink
  annotations:
    camel.apache.org/provider: Camel Vertica
    camel.apache.org/kamelet.group: Vertica
    camel.apache.org/kamelet.icon: data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAyNCAyNCIgZmlsbD0ibm9uZSIgc3Ryb2tlPSIjMjQ2IiBzdHJva2Utd2lkdGg9IjIiPjxlbGxpcHNlIGN4PSIxMiIgY3k9IjUiIHJ4PSI4IiByeT0iMyIvPjxwYXRoIGQ9Ik00IDV2MTRjMCA0IDE2IDQgMTYgMFY1Ii8+PC9zdmc+
spec:
  definition:
    title: Vertica Sink
    description: Loads the documents of each message into a table, all or none.
    type: object
    required: [url, table]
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
      strategy:
        title: Strategy
        description: What happens to the rows that the table has.
        type: string
        enum: [append, merge, replace, deleteInsert]
        default: append
      primaryKey:
        title: Primary key
        description: The columns by which a merge finds a row.
        type: string
      incrementalKey:
        title: Incremental key
        description: The column that says which version of a row is newer.
        type: string
      onNewField:
        title: New fields
        description: What happens to a field that has no column.
        type: string
        enum: [fail, add, ignore]
      inputFormat:
        title: Format
        description: How text is read.
        type: string
        enum: [json, csv]
      rejectUri:
        title: Rejects
        description: Where each failed document is sent, so that the others go on.
        type: string
  dependencies:
    - mvn:io.github.camelvertica:camel-vertica-load:${project.version}
    - mvn:com.vertica.jdbc:vertica-jdbc:${vertica.version}
  template:
    beans:
      - name: account
        type: "#class:io.github.camelvertica.account.Account"
        destroyMethod: close
        properties:
          url: "{{url}}"
          username: "{{?username}}"
          password: "{{?password}}"
    from:
      uri: kamelet:source
      steps:
        - to:
            uri: vertica-load:{{table}}
            parameters:
              dataSource: "#bean:{{account}}"
              strategy: "{{strategy}}"
              primaryKey: "{{?primaryKey}}"
              incrementalKey: "{{?incrementalKey}}"
              onNewField: "{{?onNewField}}"
              inputFormat: "{{?inputFormat}}"
              rejectUri: "{{?rejectUri}}"
