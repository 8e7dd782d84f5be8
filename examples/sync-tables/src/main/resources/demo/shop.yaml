# Plays the application: it takes an order every second, and ships the oldest one that is waiting.
- route:
    id: shop
    from:
      uri: timer:shop?period={{shop.period:1000}}
      steps:
        - to: sql-execute:order?dataSource=#source&sql=classpath:demo/order.sql
