import java.sql.*;
import java.util.Arrays;

/** Timing URL..: times a large result and many small statements, each as the median of five runs. */
public class Timing {
  interface Step {
    void run() throws SQLException;
  }

  public static void main(String[] urls) throws Exception {
    try (Connection connection = DriverManager.getConnection(urls[0], "root", "")) {
      connection.createStatement().execute("create table big as select cast(n as bigint) id, concat('customer-', n) name, n / 7 score, "
          + "cast(n / 100 as decimal(12,2)) price, date_add('2000-01-01', n % 9000) day "
          + "from (select posexplode(split(space(999999), ' ')) as (n, blank)) numbers");
    }
    for (String url : urls) {
      try (Connection connection = DriverManager.getConnection(url, "root", "")) {
        Statement statement = connection.createStatement();
        statement.execute("create table small (n int)");
        System.out.printf("%s%n  1,000,000 rows of 5 columns %.0f ms, SELECT 1 %.2f ms, one-row INSERT %.2f ms%n", url,
            millis(1, () -> read(statement, "select * from big")),
            millis(200, () -> read(statement, "select 1")),
            millis(100, () -> statement.execute("insert into small values (1)")));
        statement.execute("drop table small");
      }
    }
  }

  static void read(Statement statement, String query) throws SQLException {
    ResultSet rows = statement.executeQuery(query);
    int columns = rows.getMetaData().getColumnCount();
    while (rows.next()) {
      for (int at = 1; at <= columns; at++) {
        rows.getObject(at);
      }
    }
  }

  static double millis(int times, Step step) throws SQLException {
    double[] runs = new double[5];
    for (int run = 0; run < runs.length; run++) {
      long start = System.nanoTime();
      for (int done = 0; done < times; done++) {
        step.run();
      }
      runs[run] = (System.nanoTime() - start) / 1e6 / times;
    }
    Arrays.sort(runs);
    return runs[2];
  }
}
