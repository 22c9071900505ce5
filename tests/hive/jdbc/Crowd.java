import java.sql.*;
import java.util.*;
import java.util.concurrent.*;
import org.apache.hive.jdbc.HiveStatement;

/** Crowd URL..: twenty connections insert at once, and then a statement is cancelled and another times out. */
public class Crowd {
  static final String NUMBERS = "(select posexplode(split(space(9000), ' ')) as (n, blank))";
  static final String ENDLESS = String.format("select max(hash(a.n, b.n, c.n)) from %1$s a, %1$s b, %1$s c", NUMBERS);

  public static void main(String[] urls) throws Exception {
    ExecutorService pool = Executors.newCachedThreadPool();
    try (Connection connection = DriverManager.getConnection(urls[0], "root", "")) {
      Statement statement = connection.createStatement();
      statement.execute("create table log (client int, step int)");
      List<Callable<Object>> clients = new ArrayList<>();
      for (int number = 0; number < 20; number++) {
        int client = number;
        clients.add(() -> insert(urls[client % urls.length], client));
      }
      for (Future<Object> done : pool.invokeAll(clients)) {
        done.get();
      }
      ResultSet counts = statement.executeQuery("select count(*), count(distinct client, step) from log");
      counts.next();
      System.out.println(counts.getInt(1) + " rows, " + counts.getInt(2) + " distinct");
      for (String url : urls) {
        stop(url, pool);
      }
    } finally {
      pool.shutdown();
    }
  }

  static Object insert(String url, int client) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url, "student" + client, "")) {
      for (int step = 0; step < 10; step++) {
        connection.createStatement().execute(String.format("insert into log values (%d, %d)", client, step));
      }
    }
    return null;
  }

  static void stop(String url, ExecutorService pool) throws Exception {
    try (Connection connection = DriverManager.getConnection(url, "root", "")) {
      HiveStatement statement = (HiveStatement) connection.createStatement();
      Future<String> running = pool.submit(() -> failure(statement));
      while (statement.getQueryLog().stream().noneMatch(line -> line.contains("Launching Job"))) {
        Thread.sleep(20);
      }
      statement.cancel();
      Statement hurried = connection.createStatement();
      hurried.setQueryTimeout(1);
      System.out.println(running.get() + "; " + failure(hurried));
    }
  }

  static String failure(Statement statement) {
    try {
      return "it ended with " + statement.execute(ENDLESS);
    } catch (SQLException failure) {
      return failure.getMessage();
    }
  }
}
