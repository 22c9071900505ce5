// HDFS and HiveServer2 in one process, empty at every start. Prints "ready" once every port answers.

import java.net.Socket;
import javax.security.sasl.AuthenticationException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hive.service.auth.PasswdAuthenticationProvider;
import org.apache.hive.service.cli.CLIService;
import org.apache.hive.service.cli.thrift.ThriftBinaryCLIService;
import org.apache.hive.service.cli.thrift.ThriftCLIService;
import org.apache.hive.service.cli.thrift.ThriftHttpCLIService;
import org.apache.hive.service.server.HiveServer2;

public final class OneNode {
  /** Guards the port that asks for a password. */
  public static final class OneAccount implements PasswdAuthenticationProvider {
    @Override
    public void Authenticate(String user, String password) throws AuthenticationException {
      if (!user.equals("root") || !password.equals("open-sesame")) {
        throw new AuthenticationException("Unknown user or wrong password");
      }
    }
  }

  public static void main(String[] arguments) {
    try {
      startHdfs();
      startHive();
      System.out.println("ready");
    } catch (Throwable failure) {
      failure.printStackTrace();
      // Threads that have started would keep the process alive.
      Runtime.getRuntime().halt(1);
    }
  }

  private static void startHdfs() throws Exception {
    // Otherwise two daemons in one process collide over the names of their metrics.
    DefaultMetricsSystem.setMiniClusterMode(true);
    Configuration settings = new HdfsConfiguration();
    NameNode.format(settings);
    NameNode.createNameNode(new String[0], settings);
    DataNode data = DataNode.createDataNode(new String[0], settings);
    while (!data.isDatanodeFullyStarted()) {
      Thread.sleep(100);
    }
  }

  private static void startHive() throws Exception {
    TxnDbUtil.prepDb(new HiveConf());
    HiveServer2 server = new HiveServer2();
    server.init(new HiveConf());
    server.start();
    await(10000);

    // A HiveServer2 has one transport. The others are further doors to the same sessions.
    CLIService sessions = (CLIService) server.getServices().stream().filter(CLIService.class::isInstance).findAny().get();
    open(new ThriftHttpCLIService(sessions, null), "http", "NONE", 10001);
    open(new ThriftBinaryCLIService(sessions, null), "binary", "NOSASL", 10002);
    open(new ThriftBinaryCLIService(sessions, null), "binary", "CUSTOM", 10003);
  }

  private static void open(ThriftCLIService door, String transport, String authentication, int port) throws Exception {
    HiveConf settings = new HiveConf();
    settings.set("hive.server2.transport.mode", transport);
    settings.set("hive.server2.authentication", authentication);
    settings.setInt("hive.server2.thrift.port", port);
    settings.setInt("hive.server2.thrift.http.port", port);
    door.init(settings);
    door.start();
    await(port);
  }

  private static void await(int port) throws Exception {
    while (true) {
      try (Socket probe = new Socket("localhost", port)) {
        return;
      } catch (java.net.ConnectException notYet) {
        Thread.sleep(100);
      }
    }
  }
}
