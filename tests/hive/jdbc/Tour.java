import java.sql.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Tour URL PASSWORD: prints what a JDBC program and a database tool see. Any HiveServer2 must print the same. */
public class Tour {
  public static void main(String[] args) throws Exception {
    try (Connection connection = DriverManager.getConnection(args[0], "root", args[1])) {
      Statement statement = connection.createStatement();
      statement.execute("create database tour");
      connection.setSchema("tour");
      statement.execute("create table tea (id int, name varchar(9) comment 'in Chinese', price decimal(6,2), weight float, "
          + "picked date, packed timestamp, green boolean, seal binary, tags array<string>, "
          + "constraint tea_key primary key (id) disable novalidate)");
      statement.execute("create table sale (tea int, constraint sold foreign key (tea) references tea (id) disable novalidate)");
      statement.execute("create view menu as select name from tea");
      show("update count", () -> statement.executeUpdate("insert into tea select 1, '龙井', 12.5, 1.1, '2024-04-01', "
          + "'2024-04-02 08:00:00', true, unhex('00ff'), array('a', 'b')"));
      statement.execute("insert into tea (id) values (2), (3)");
      queries(connection);
      errors(statement);
      metadata(connection);
      statement.execute("drop database tour cascade");
    }
  }

  static void queries(Connection connection) throws Exception {
    Statement statement = connection.createStatement();
    statement.setFetchSize(2);
    show("rows", () -> statement.executeQuery("select * from tea order by id"));
    show("describe", () -> statement.executeQuery("describe tea"));
    show("has rows", () -> statement.execute("show tables") + " " + statement.execute("set a=b") + " " + statement.execute("set a"));
    statement.setMaxRows(1);
    show("max rows", () -> statement.executeQuery("select id from tea order by id"));
    PreparedStatement prepared = connection.prepareStatement("select id from tea where name = ? and price > ?");
    prepared.setString(1, "龙井");
    prepared.setInt(2, 10);
    show("prepared", prepared::executeQuery);
    ResultSet twice = connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
        .executeQuery("select id from tea order by id");
    show("first pass", () -> twice);
    twice.beforeFirst();
    show("second pass", () -> twice);
  }

  static void errors(Statement statement) {
    for (String sql : new String[] {"selec", "select * from absent", "select absent from tea", "create table sale (n int)"}) {
      show(sql, () -> statement.execute(sql));
    }
    show("no result", () -> statement.executeQuery("use tour"));
  }

  static void metadata(Connection connection) throws Exception {
    DatabaseMetaData meta = connection.getMetaData();
    connection.setClientInfo("ApplicationName", "Tour");
    show("product", () -> meta.getDatabaseProductName() + " " + meta.getDatabaseProductVersion());
    show("session", () -> connection.getSchema() + " " + connection.isValid(60) + " " + connection.getAutoCommit());
    show("keywords", () -> meta.getSQLKeywords().contains("LATERAL"));
    show("catalogs", meta::getCatalogs);
    show("schemas", () -> meta.getSchemas(null, "tou_"));
    show("tables", () -> meta.getTables(null, "tour", "t%", new String[] {"TABLE"}));
    show("views", () -> meta.getTables(null, "tour", "%", new String[] {"VIEW"}));
    show("columns", () -> meta.getColumns(null, "tour", "tea", "%"));
    show("primary keys", () -> meta.getPrimaryKeys(null, "tour", "tea"));
    show("foreign keys", () -> meta.getCrossReference(null, "tour", "tea", null, "tour", "sale"));
    show("imported keys", () -> meta.getImportedKeys(null, "tour", "sale"));
    show("indexes", () -> meta.getIndexInfo(null, "tour", "tea", false, true));
    show("procedures", () -> meta.getProcedures(null, "tour", "%"));
    show("types", meta::getTypeInfo);
    ResultSet functions = meta.getFunctions(null, null, "explod_");
    show("functions", () -> functions.next() + " " + functions.getString("FUNCTION_NAME") + " " + functions.getInt("FUNCTION_TYPE"));
  }

  static void show(String label, Callable<Object> call) {
    System.out.println("# " + label);
    try {
      Object answer = call.call();
      System.out.println(answer instanceof ResultSet ? table((ResultSet) answer) : answer);
    } catch (SQLException failure) {
      System.out.println(failure.getSQLState() + " " + failure.getErrorCode() + " " + failure.getMessage().split("\n")[0]);
    } catch (Exception failure) {
      throw new IllegalStateException(failure);
    }
  }

  static String table(ResultSet rows) throws SQLException {
    ResultSetMetaData meta = rows.getMetaData();
    StringBuilder text = new StringBuilder();
    for (int at = 1; at <= meta.getColumnCount(); at++) {
      text.append(String.format("%s %s(%d,%d); ", meta.getColumnLabel(at), meta.getColumnTypeName(at), meta.getPrecision(at), meta.getScale(at)));
    }
    while (rows.next()) {
      text.append('\n');
      for (int at = 1; at <= meta.getColumnCount(); at++) {
        Object value = rows.getObject(at);
        text.append(value == null ? "null" : value.getClass().getSimpleName() + Arrays.deepToString(new Object[] {value})).append(' ');
      }
    }
    return text.toString();
  }
}
