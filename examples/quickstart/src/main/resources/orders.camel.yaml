- errorHandler:
    deadLetterChannel:
      deadLetterUri: direct:dead-letter
      useOriginalMessage: true

- route:
    id: orders
    from:
      uri: file:{{folder}}/inbox?initialDelay=0&charset=UTF-8
      steps:
        # 5,000 lines at a time, so that a file of any size needs little memory.
        - split:
            tokenize: {token: "\n", group: "5000", groupDelimiter: "\n"}
            streaming: true
            steps:
              # As separate lines, so that one which is not JSON fails alone.
              - setBody:
                  simple: ${bodyAs(String).lines().toList()}
              # One query for the whole chunk ...
              - to: vertica-lookup:quickstart_customers?keys=id=$customerId&outputFields=name,city&prefetch=true
              - split:
                  simple: ${body}
                  aggregationStrategy: "#class:io.github.camelvertica.examples.quickstart.EnrichedOrders"
                  steps:
                    # ... from which each order takes its answer, or fails in its own exchange.
                    - to: vertica-lookup:quickstart_customers?keys=id=$customerId&outputFields=name,city&mergeMode=flat
              - to:
                  uri: sql-execute:save
                  parameters:
                    sql: INSERT INTO quickstart_orders VALUES ($orderId, $day, $amount, $name, $city)
                    rejectUri: direct:dead-letter

- route:
    id: dead-letter
    from:
      uri: direct:dead-letter
      steps:
        - process:
            ref: "#class:io.github.camelvertica.camel.ErrorDocument"
        - marshal:
            json: {prettyPrint: true}
        - to: file:{{folder}}/dead-letter?fileName=${exchangeId}.json
